// Preloaded into every process and thread, it moves the wall clock by CLOCK_SHIFT_MS.
const shiftMs = Number(process.env.CLOCK_SHIFT_MS);
const realNow = Date.now;

Date.now = () => realNow() + shiftMs;
globalThis.Date = new Proxy(Date, {
  construct: (RealDate, args, target) =>
    Reflect.construct(RealDate, args.length > 0 ? args : [realNow() + shiftMs], target),
});
Object.defineProperty(performance, "timeOrigin", { value: performance.timeOrigin + shiftMs });
