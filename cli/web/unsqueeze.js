// Decodes a `.lzma` file that states its length. No browser does that itself.
function unsqueeze(input, name) {
  const damaged = () => new Error(`${name}: the file is damaged`);
  const output = new Uint8Array(new DataView(input.buffer, input.byteOffset).getUint32(5, true));
  const contextBits = input[0] % 9;
  const literalPlaces = (1 << Math.floor(input[0] / 9) % 5) - 1;
  const places = (1 << Math.floor(input[0] / 45)) - 1;

  // The range decoder. Its two numbers are unsigned, and kept as signed integers for speed.
  let read = 14, range = -1, code = 0;
  while (read < 18) code = code << 8 | input[read++];
  const refill = () => {
    if (range >>> 24) return;
    range <<= 8;
    code = code << 8 | input[read++];
  };
  const bit = (odds, index) => {
    const chance = odds[index], bound = Math.imul(range >>> 11, chance);
    const isOne = (code ^ 1 << 31) >= (bound ^ 1 << 31);
    range = isOne ? range - bound | 0 : bound;
    code = isOne ? code - bound | 0 : code;
    odds[index] += isOne ? -(chance >> 5) : 2048 - chance >> 5;
    refill();
    return isOne ? 1 : 0;
  };
  const evenBit = () => {
    range >>>= 1;
    const isOne = code >>> 0 >= range;
    if (isOne) code = code - range | 0;
    refill();
    return isOne ? 1 : 0;
  };
  const highFirst = (odds, start, bits) => {
    let node = 1;
    while (node >> bits === 0) node += node + bit(odds, start + node);
    return node - (1 << bits);
  };
  const lowFirst = (odds, start, bits) => {
    let node = 1, value = 0;
    for (let place = 0; place < bits; place++) {
      node += node + bit(odds, start + node);
      value |= (node & 1) << place;
    }
    return value;
  };

  const table = (size) => new Uint16Array(size).fill(1024);
  const literals = table(768 * (literalPlaces + 1) << contextBits);
  const [isMatch, isRepeat, isOlder, isLong, slots, near, aligned, newLengths, repeatLengths] =
    [192, 12, 36, 192, 256, 128, 16, 520, 520].map(table);
  const lengthOf = (odds, place) =>
    !bit(odds, 0) ? 2 + highFirst(odds, 8 + 8 * place, 3)
    : !bit(odds, 1) ? 10 + highFirst(odds, 136 + 8 * place, 3)
    : 18 + highFirst(odds, 264, 8);
  const distanceOf = (length) => {
    const slot = highFirst(slots, 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1, least = (2 | slot & 1) << bits;
    if (slot < 14) return least + lowFirst(near, least - slot, bits);
    let middle = 0;
    for (let left = bits - 4; left > 0; left--) middle += middle + evenBit();
    return least + (middle << 4) + lowFirst(aligned, 0, 4) >>> 0;
  };

  // `recent` has the last four distances, less one. A `state` of 7 or more follows a match.
  const recent = [0, 0, 0, 0];
  for (let at = 0, state = 0; at < output.length;) {
    const place = at & places;
    if (!bit(isMatch, 16 * state + place)) {
      const start = 768 * (((at & literalPlaces) << contextBits) + ((at ? output[at - 1] : 0) >> 8 - contextBits));
      let node = 1;
      // After a match, the byte that would have come next is a guide for as long as it is right.
      for (let guide = state < 7 ? -1 : output[at - recent[0] - 1], shift = 7; shift >= 0; shift--) {
        const hint = guide >> shift & 1;
        node += node + bit(literals, start + node + (guide < 0 ? 0 : 256 << hint));
        if ((node & 1) !== hint) guide = -1;
      }
      output[at++] = node;
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      continue;
    }
    let length = 1, which = 3, distance;
    if (!bit(isRepeat, state)) {
      length = lengthOf(newLengths, place);
      distance = distanceOf(length);
      state = state < 7 ? 7 : 10;
    } else {
      for (which = 0; which < 3 && bit(isOlder, 12 * which + state);) which++;
      distance = recent[which];
      if (which || bit(isLong, 16 * state + place)) length = lengthOf(repeatLengths, place);
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    }
    for (; which > 0; which--) recent[which] = recent[which - 1];
    recent[0] = distance;
    if (distance >= at || at + length > output.length) throw damaged();
    for (const end = at + length; at < end; at++) output[at] = output[at - distance - 1];
  }
  if (read > input.length) throw damaged();
  return output;
}
