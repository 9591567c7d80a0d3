import kafkajs from "kafkajs";
import { checkVersion } from "../storage/storage-error.ts";
import { differenceOf, type Layout } from "./shared-folder.ts";
import { spread, type Holder } from "./spread.ts";

const VERSION = 1;
const { MemberMetadata, MemberAssignment } = kafkajs.AssignerProtocol;

/** What a member tells the leader when it joins. */
export interface Subscription extends Holder {
  readonly layout: Layout;
  /** The generation of its first assignment; null before that. */
  readonly since: number | null;
  readonly isRetired: boolean;
}

/** What the leader tells a member. */
export interface Assignment {
  readonly partitions: readonly number[];
  /** Why it doesn't fit the group. */
  readonly refusal: string | null;
}

/**
 * By member id. The longest-standing member's layout is the group's. A partition that moves goes to nobody at first:
 * its owner hands it over and joins again, and the next generation gives it out. All others run on meanwhile.
 */
export function assign(members: readonly Subscription[]): Map<string, Assignment> {
  const sinceOf = ({ since }: Subscription): number => since ?? Number.MAX_SAFE_INTEGER;
  const [{ layout }] = [...members].sort((a, b) => sinceOf(a) - sinceOf(b) || (a.id < b.id ? -1 : 1));
  const fitting = members.filter((member) => differenceOf(member.layout, layout) === null);
  const held = new Set(fitting.flatMap(({ owned }) => owned));
  const targets = spread(
    layout.partitions,
    fitting.filter(({ isRetired }) => !isRetired),
  );
  return new Map(
    members.map(({ id, owned, layout: own }) => {
      const partitions = (targets.get(id) ?? []).filter((each) => owned.includes(each) || !held.has(each));
      return [id, { partitions, refusal: differenceOf(own, layout) }];
    }),
  );
}

// Both travel in the consumer protocol's own envelopes, so that Kafka's tools show who has which partition.

export function encodeSubscription(topics: string[], subscription: Omit<Subscription, "id">): Buffer {
  return MemberMetadata.encode({ version: 0, topics, userData: encode(subscription) });
}

export function decodeSubscription(id: string, bytes: Buffer): Subscription {
  return { ...decode<Subscription>(MemberMetadata.decode(bytes)?.userData), id };
}

export function encodeAssignment(topics: string[], given: Assignment): Buffer {
  const assignment = Object.fromEntries(topics.map((topic) => [topic, [...given.partitions]]));
  return MemberAssignment.encode({ version: 0, assignment, userData: encode(given) });
}

export function decodeAssignment(bytes: Buffer): Assignment {
  return decode(MemberAssignment.decode(bytes)?.userData);
}

function encode(value: object): Buffer {
  return Buffer.from(JSON.stringify({ version: VERSION, ...value }));
}

function decode<Value>(bytes: Buffer | undefined): Value {
  if (!bytes?.length) throw new Error("the group has a member that is no instance of Millrace");
  const value = JSON.parse(bytes.toString()) as Value & { version: number };
  checkVersion("A message of the consumer group", value.version, VERSION);
  return value;
}
