/** Runs `work` at once. Calls made while it runs, or in the pause after it, lead to one more run. */
export function coalescing(work: () => Promise<void>, pauseMs: number): () => void {
  let isBusy = false;
  let isDue = false;
  const rested = () => {
    isBusy = false;
    if (isDue) ask();
  };
  const ask = () => {
    isDue = isBusy;
    if (isBusy) return;
    isBusy = true;
    void work().finally(() => setTimeout(rested, pauseMs));
  };
  return ask;
}
