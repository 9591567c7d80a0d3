import { open, type FileHandle } from "node:fs/promises";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";

export const SENSORS = 200;
export const BATCH_POINTS = 5000;
export const WRITERS = 4;
export const START_MS = Date.UTC(2025, 0, 6);
const PERIOD_MS = 10_000;
const BATCH_MS = (BATCH_POINTS / SENSORS) * PERIOD_MS;
/** No batch is sent before the one this far back has been answered, which bounds how far out of order they arrive. */
const MAX_LEAD = 2 * WRITERS;
export const SLACK_MS = MAX_LEAD * BATCH_MS;
const SITES = ["north", "east", "south", "west"];

/** Readings as line protocol. They wait in a file, so that making them costs neither contender anything. */
export class Points {
  private constructor(
    private readonly file: FileHandle,
    private readonly ends: readonly number[],
  ) {}

  static async make(path: string, batches: number): Promise<Points> {
    const file = await open(path, "w+");
    const ends = [0];
    let seed = 1;
    const step = (): number => ((seed = (seed * 48_271) % 2_147_483_647) % 5) - 2;
    const sensors = Array.from({ length: SENSORS }, (_, number) => ({
      series: `readings,sensor=s${number},site=${SITES[number % SITES.length]}`,
      temperature: 200,
      humidity: 500,
    }));
    for (let batch = 0, timeMs = START_MS; batch < batches; batch++) {
      let body = "";
      for (const endMs = timeMs + BATCH_MS; timeMs < endMs; timeMs += PERIOD_MS) {
        for (const sensor of sensors) {
          const [temperature, humidity] = [(sensor.temperature += step()), (sensor.humidity += step())];
          body += `${sensor.series} temperature=${temperature / 10},humidity=${humidity / 10} ${timeMs}000000\n`;
        }
      }
      await file.appendFile(body, "latin1");
      ends.push(ends[batch] + body.length);
    }
    // Or the system would write it out in the first contender's time.
    await file.sync();
    return new Points(file, ends);
  }

  get count(): number {
    return (this.ends.length - 1) * BATCH_POINTS;
  }

  /** All of the points are earlier. */
  get endMs(): number {
    return START_MS + (this.ends.length - 1) * BATCH_MS;
  }

  /** Writes them all, and then one from after the slack, which lets the last of them go on. */
  async send(url: string, token: string): Promise<void> {
    const { file, ends } = this;
    const agent = new Agent({ keepAlive: true });
    const sent: Promise<void>[] = [];
    const sendBatch = async (batch: number): Promise<void> => {
      await sent[batch - MAX_LEAD];
      const body = Buffer.allocUnsafe(ends[batch + 1] - ends[batch]);
      await file.read(body, 0, body.length, ends[batch]);
      await post(url, token, agent, body);
    };
    const write = async (): Promise<void> => {
      while (sent.length < ends.length - 1) await sent[sent.push(sendBatch(sent.length)) - 1];
    };
    try {
      await Promise.all(Array.from({ length: WRITERS }, write));
      const last = `readings,sensor=s0,site=north temperature=0,humidity=0 ${this.endMs + SLACK_MS}000000`;
      await post(url, token, agent, Buffer.from(last));
    } finally {
      agent.destroy();
    }
  }

  close(): Promise<void> {
    return this.file.close();
  }
}

function post(url: string, token: string, agent: Agent, body: Buffer): Promise<void> {
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", agent, headers: { authorization: `Token ${token}` } }, (response) => {
      const settle = (answer: string): void =>
        response.statusCode === 204 ? resolve() : reject(new Error(`A write got ${response.statusCode}: ${answer}`));
      text(response).then(settle, reject);
    })
      .on("error", reject)
      .end(body);
  });
}
