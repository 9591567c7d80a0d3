import * as fs from "node:fs";
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";

const systemError = (code, text) => Object.assign(new Error(`${code}: ${text}`), { code });
const SECTOR_BYTES = 64;

/** Numbers from 0 up to 1. */
export function seededRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (Math.imul(state, 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
}

export function flipByte(path, at) {
  const bytes = fs.readFileSync(path);
  bytes[at] ^= 0x10;
  fs.writeFileSync(path, bytes);
}

/**
 * A `Disk` on real files that remembers what hasn't been synced, so that `cutPower` can lose or tear it. Once it is
 * dead every call fails; recover with a new one, or with the real disk.
 */
export class FaultyDisk {
  /** Writes past this many bytes are cut short, and fail as on a full disk. */
  freeBytes = Infinity;
  /** So many syncs of files succeed, and then one fails. */
  syncsBeforeFailure = Infinity;
  /** So many calls are made, and then the power is cut. */
  callsBeforePowerCut = Infinity;
  /** Hears of each call before it is made. It may throw, or wait. */
  beforeCall = null;
  calls = 0;
  isDead = false;
  /** What the power cut did, so that a test can prove that it reached these cases. */
  harm = { lostWrites: 0, tornWrites: 0, lostNames: 0 };
  /** By path: the changes that a sync has yet to cover. */
  #files = new Map();
  #unsyncedNames = [];
  #random;

  constructor(seed = 0) {
    this.#random = seededRandom(seed);
  }

  /** As SIGKILL does: all that was written stays. */
  kill() {
    this.isDead = true;
  }

  cutPower() {
    if (this.isDead) return;
    this.isDead = true;
    for (const [path, changes] of this.#files) if (changes.length > 0 && fs.existsSync(path)) this.#tear(path, changes);
    const lost = this.#unsyncedNames.splice(this.#below(this.#unsyncedNames.length + 1));
    for (const { undo, folder } of lost.reverse()) if (fs.existsSync(folder)) undo();
    this.harm.lostNames += lost.length;
  }

  async open(path, mode) {
    await this.#call("open", path);
    if (mode !== "read" && !fs.existsSync(path)) {
      fs.writeFileSync(path, "");
      this.#unsyncedNames.push({ folder: dirname(path), undo: () => fs.rmSync(path, { force: true }) });
    }
    const handle = fs.openSync(path, mode === "read" ? "r" : "r+");
    if (!this.#files.has(path)) this.#files.set(path, []);
    const changes = this.#files.get(path);
    const size = () => fs.fstatSync(handle).size;
    const read = (position, length) => {
      const bytes = Buffer.alloc(Math.max(0, Math.min(length, size() - position)));
      return bytes.subarray(0, fs.readSync(handle, bytes, 0, bytes.length, position));
    };
    const sync = async () => {
      await this.#call("sync", path);
      if (this.syncsBeforeFailure-- === 0) throw systemError("EIO", "i/o error, fdatasync");
      changes.length = 0;
    };
    return {
      size: () => this.#call("size", path).then(size),
      read: (position, length) => this.#call("read", path).then(() => read(position, length)),
      write: async (parts, position) => {
        await this.#call("write", path);
        const wanted = Buffer.concat(parts);
        const bytes = wanted.subarray(0, Math.min(wanted.length, this.freeBytes));
        changes.push({ position, bytes, oldSize: size(), oldBytes: read(position, bytes.length) });
        this.freeBytes -= fs.writeSync(handle, bytes, 0, bytes.length, position);
        if (bytes.length < wanted.length) throw systemError("ENOSPC", "no space left on device, write");
        if (mode === "write-through") await sync();
      },
      truncate: async (position) => {
        await this.#call("truncate", path);
        changes.push({ position, bytes: null, oldSize: size(), oldBytes: read(position, Infinity) });
        fs.ftruncateSync(handle, position);
      },
      sync,
      close: async () => fs.closeSync(handle),
    };
  }

  async list(folder) {
    await this.#call("list", folder);
    return fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  }

  async makeFolder(folder) {
    await this.#call("makeFolder", folder);
    fs.mkdirSync(folder, { recursive: true });
  }

  async syncFolder(folder) {
    await this.#call("syncFolder", folder);
    this.#unsyncedNames = this.#unsyncedNames.filter((change) => change.folder !== folder);
  }

  async rename(from, to) {
    await this.#call("rename", to);
    const putBack = this.#keep(to);
    fs.renameSync(from, to);
    this.#files.set(to, this.#files.get(from) ?? []).delete(from);
    const undo = () => {
      if (fs.existsSync(to)) fs.renameSync(to, from);
      putBack();
    };
    this.#unsyncedNames.push({ folder: dirname(to), undo });
  }

  async remove(path) {
    await this.#call("remove", path);
    this.#unsyncedNames.push({ folder: dirname(path), undo: this.#keep(path) });
    this.#files.delete(path);
    fs.rmSync(path, { force: true, recursive: true });
  }

  async #call(name, path) {
    await setImmediate();
    await this.beforeCall?.(name, path);
    if (this.calls++ === this.callsBeforePowerCut) this.cutPower();
    if (this.isDead) throw systemError("EIO", "the disk is dead");
  }

  #below(count) {
    return Math.floor(this.#random() * count);
  }

  #keep(path) {
    const bytes = fs.statSync(path, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(path) : null;
    return () => bytes && fs.writeFileSync(path, bytes);
  }

  /** Undoes the changes, and then makes each again in full, in part, or not at all. */
  #tear(path, changes) {
    const handle = fs.openSync(path, "r+");
    for (const { position, oldSize, oldBytes } of changes.toReversed()) {
      fs.writeSync(handle, oldBytes, 0, oldBytes.length, position);
      fs.ftruncateSync(handle, oldSize);
    }
    for (const { position, bytes } of changes) {
      const fate = ["lost", "whole", "start", "holes"][this.#below(4)];
      if (fate === "lost") this.harm.lostWrites++;
      else if (bytes === null) fs.ftruncateSync(handle, position);
      else {
        if (fate !== "whole") this.harm.tornWrites++;
        const end = fate === "start" ? this.#below(bytes.length) : bytes.length;
        for (let at = 0; at < end; at += SECTOR_BYTES) {
          if (fate === "holes" && this.#below(3) === 0) continue;
          fs.writeSync(handle, bytes, at, Math.min(SECTOR_BYTES, end - at), position + at);
        }
      }
    }
    fs.closeSync(handle);
  }
}
