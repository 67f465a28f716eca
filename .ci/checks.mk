# What each step of .ci/run waits for. .ci/step does the work.

# Steps start in this order, so the longest come first.
STEPS := sanitizers tests web tidy compilers no_sse2 one_thread install stale stand_ins mpi fuzz python lua shell format includes
SHARED := packages build_sanitized build_gcc build_plain build_web record_gcc

.PHONY: $(STEPS) $(SHARED)

$(filter-out tidy one_thread no_sse2 includes,$(STEPS)) build_web: packages
sanitizers fuzz compilers: build_sanitized
tests install stale stand_ins mpi build_web record_gcc: build_gcc
web: build_web
compilers no_sse2 one_thread: record_gcc
no_sse2 one_thread: build_plain

# The + lets the makes within a step share this one's jobs.
$(STEPS) $(SHARED):
	+@.ci/step $@
