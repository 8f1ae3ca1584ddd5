// One request in flight, and the latest wish wins: a slow server gives fewer frames, never a queue.
export class Latest {
  round = 0;

  constructor(request, show) {
    Object.assign(this, { request, show });
  }

  want(wish) {
    this.wish = wish;
    if (!this.isWaiting) this.ask();
  }

  // An answer that is still on its way is dropped.
  cancel() {
    this.round++;
    this.wish = undefined;
    this.isWaiting = false;
  }

  async ask() {
    const { round, wish } = this;
    this.wish = undefined;
    this.isWaiting = true;
    const answer = await this.request(wish).catch(() => null);
    if (round !== this.round) return;
    this.isWaiting = false;
    // Asked before drawing, so that the server works while the browser does.
    if (this.wish !== undefined) this.ask();
    if (answer) this.show(answer);
  }
}
