// The answer is busy until the last piece of work that may change it has ended, since they overlap.
import { byId } from "./dom";

const inHand = new Set<object>();

export function setBusy(cause: object, isBusy: boolean): void {
  if (isBusy) inHand.add(cause);
  else inHand.delete(cause);
  byId("answer").ariaBusy = String(inHand.size > 0);
}

export function busyUntil(work: Promise<void>): Promise<void> {
  setBusy(work, true);
  return work.finally(() => setBusy(work, false));
}
