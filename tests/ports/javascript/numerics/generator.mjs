// The one source of randomness. `Math.imul` and `>>>` keep the arithmetic in 32 bits.

import { range } from "../builtins.mjs";

export class Generator {
  constructor(seed) {
    this.state = seed >>> 0;
  }

  /** A whole number from 0 to 2³² − 1. */
  bits() {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    let z = this.state;
    z = Math.imul(z ^ (z >>> 16), 0x85ebca6b);
    z = Math.imul(z ^ (z >>> 13), 0xc2b2ae35);
    return (z ^ (z >>> 16)) >>> 0;
  }

  /** A number in [0, 1). */
  uniform() {
    return this.bits() / 2 ** 32;
  }

  /** A whole number from 0 to count − 1. */
  below(count) {
    return Math.floor(this.uniform() * count);
  }

  /** A standard normal draw. */
  normal() {
    const radius = Math.sqrt(-2 * Math.log(1 - this.uniform()));
    return radius * Math.cos(2 * Math.PI * this.uniform());
  }

  /** The numbers 0 to count − 1 in random order. */
  shuffled(count) {
    const order = range(0, count);
    for (let last = count - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [order[last], order[other]] = [order[other], order[last]];
    }
    return order;
  }
}
