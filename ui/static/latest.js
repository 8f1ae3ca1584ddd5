// One request in flight, and the latest wish wins: a slow server gives fewer frames, never a queue.
export class Latest {
  round = Date.now(); // so that a reloaded page does not count from where the last one did
  wishes = [];

  // `request` is also told the wishes that were overtaken. An answer may say that it `isBehind`.
  constructor(request, show) {
    Object.assign(this, { request, show });
  }

  want(wish) {
    this.wishes.push(wish);
    if (!this.isWaiting) this.ask();
  }

  // An answer that is still on its way is dropped.
  cancel() {
    this.round++;
    this.wishes = [];
    this.isWaiting = false;
  }

  async ask() {
    const { round } = this;
    const wish = this.wishes.pop();
    const overtaken = this.wishes.splice(0);
    this.isWaiting = true;
    const answer = await this.request(wish, overtaken).catch(() => null);
    if (round !== this.round) return;
    this.isWaiting = false;
    if (answer?.isBehind && !this.wishes.length) this.wishes.push(wish);
    // Asked before drawing, so that the server works while the browser does.
    if (this.wishes.length) this.ask();
    if (answer) this.show(answer);
  }
}
