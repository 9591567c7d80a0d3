// NEXMark's events, with the proportions, hot keys and sizes of the suite's usual settings. Each round of 50 events
// is one person, three auctions and 46 bids, and 10,000 events make a second.
import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Random } from "../random.ts";

export type StreamName = "Person" | "Auction" | "Bid";

const ROUND = 50;
const START_MS = Date.UTC(2025, 0, 1);
const EVENTS_PER_MS = 10;
const FIRST_ID = 1000;
/** A new person or auction becomes the hot one after this many. */
const HOT_FOR = 100;
const ACTIVE_PEOPLE = 1000;
const OPEN_AUCTIONS = 100;
/** An event may name a person or an auction this far ahead of the latest. */
const LEAD = 10;
const MEAN_AUCTION_MS = (OPEN_AUCTIONS * ROUND) / 3 / EVENTS_PER_MS;
const STATES = ["AZ", "CA", "ID", "OR", "WA", "WY"];
const CITIES = ["Phoenix", "Los Angeles", "San Francisco", "Boise", "Portland", "Bend", "Seattle", "Cheyenne"];
const HOT_CHANNELS = ["Google", "Facebook", "Baidu", "Apple"];
const LINES_PER_WRITE = 10_000;

/** The first column, `#`, numbers the events. */
const STREAMS = {
  Person: { from: 0, to: 1, header: "#,id,name,email_address,credit_card,city,state,date_time,extra", row: person },
  Auction: {
    from: 1,
    to: 4,
    header: "#,id,item_name,description,initial_bid,reserve,date_time,expires,seller,category,extra",
    row: auction,
  },
  Bid: { from: 4, to: ROUND, header: "#,auction,bidder,price,channel,url,date_time,extra", row: bid },
};

const LETTERS = ((random: Random): string =>
  String.fromCharCode(...Array.from({ length: 50_000 }, () => 97 + random.below(26))))(new Random(1));

/** Writes one stream's share of the first `events` events to `NAME.csv`, and returns how many rows that is. */
export function writeStream(folder: string, name: StreamName, events: number): number {
  const { from, to, header, row } = STREAMS[name];
  const random = new Random(0x9e3779b9 + from);
  const file = openSync(join(folder, `${name}.csv`), "w");
  let lines = [`${header}\n`];
  let count = 0;
  for (let event = 0; event < events; event++) {
    if (event % ROUND < from || event % ROUND >= to) continue;
    lines.push(`${event},${row(random, event, START_MS + Math.floor(event / EVENTS_PER_MS)).join(",")}\n`);
    if (++count % LINES_PER_WRITE > 0) continue;
    writeSync(file, lines.join(""));
    lines = [];
  }
  writeSync(file, lines.join(""));
  closeSync(file);
  return count;
}

function person(random: Random, event: number, timeMs: number): unknown[] {
  const name = `${word(random, 3, 7)} ${word(random, 4, 9)}`;
  const email = `${word(random, 3, 7)}@${word(random, 3, 5)}.example`;
  const card = Array.from({ length: 4 }, () => 1000 + random.below(9000)).join(" ");
  const place = [random.pick(CITIES), random.pick(STATES)];
  return [FIRST_ID + latestPerson(event), name, email, card, ...place, timeMs, word(random, 105, 155)];
}

function auction(random: Random, event: number, timeMs: number): unknown[] {
  const item = [word(random, 3, 20), word(random, 3, 100)];
  const initialBid = price(random);
  const expires = timeMs + 1 + random.below(2 * MEAN_AUCTION_MS);
  const seller = choose(random, latestPerson(event), ACTIVE_PEOPLE, 0.75);
  const terms = [initialBid, initialBid + price(random), timeMs, expires, seller, 10 + random.below(5)];
  return [FIRST_ID + latestAuction(event), ...item, ...terms, word(random, 310, 470)];
}

function bid(random: Random, event: number, timeMs: number): unknown[] {
  const lot = choose(random, latestAuction(event), OPEN_AUCTIONS, 0.5);
  // The hot bidder is the person after the hot seller.
  const bidder = choose(random, latestPerson(event), ACTIVE_PEOPLE, 0.75) + 1;
  const page = `https://shop.example/${word(random, 3, 5)}/${word(random, 3, 5)}/${word(random, 3, 5)}/item.htm?query=1`;
  const number = random.below(10_000);
  const channel =
    random.share() < 0.5 ? [random.pick(HOT_CHANNELS), page] : [`channel-${number}`, `${page}&channel_id=${number}`];
  return [lot, bidder, price(random), ...channel, timeMs, word(random, 55, 80)];
}

function latestPerson(event: number): number {
  return Math.floor(event / ROUND);
}

function latestAuction(event: number): number {
  return 3 * Math.floor(event / ROUND) + Math.min(2, (event % ROUND) - 1);
}

/** The id of the hot one, or of any of the recent ones. */
function choose(random: Random, latest: number, recent: number, hotShare: number): number {
  if (random.share() < hotShare) return FIRST_ID + latest - (latest % HOT_FOR);
  const oldest = Math.max(0, latest - recent);
  return FIRST_ID + oldest + random.below(latest - oldest + 1 + LEAD);
}

/** In cents, from a dollar to a million with each order of magnitude as likely. */
function price(random: Random): number {
  return Math.round(100 * 10 ** (6 * random.share()));
}

function word(random: Random, minLength: number, maxLength: number): string {
  const start = random.below(LETTERS.length - maxLength);
  return LETTERS.slice(start, start + minLength + random.below(maxLength - minLength + 1));
}
