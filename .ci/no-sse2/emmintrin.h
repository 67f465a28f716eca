// Hides the compiler's own header, which every later set of x86 intrinsics includes too.
#error "A processor without SSE2 has no such header. Guard its use with #ifdef __SSE2__."
