// Runs before each page of the tests, and notes what the game logs and plays.
globalThis.spied = { log: [], sounds: [], pads: [] };
for (const level of ["info", "warn", "error"]) {
  console[level] = (...parts) => spied.log.push(`${level}: ${parts.at(-1)}`);
}
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  const peak = this.buffer.getChannelData(0).reduce((most, sample) => Math.max(most, sample));
  spied.sounds.push({ from: Math.round(when * this.buffer.sampleRate), frames: this.buffer.length, peak });
  start.call(this, when);
};
navigator.getGamepads = () => spied.pads;
if (globalThis.GPUAdapter) {
  const request = GPUAdapter.prototype.requestDevice;
  GPUAdapter.prototype.requestDevice = async function (...parts) { return spied.device = await request.apply(this, parts); };
}
