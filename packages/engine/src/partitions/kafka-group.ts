import type { BrokerAddress } from "@millrace/shared";
import { errorTypeOf, kafkaFailure, KafkaTopic } from "../connectors/kafka/kafka-client.ts";
import type { GroupCoordinator } from "../connectors/kafka/kafkajs.ts";
import { UsageError } from "../errors.ts";
import {
  assign,
  decodeAssignment,
  decodeSubscription,
  encodeAssignment,
  encodeSubscription,
} from "./kafka-assignment.ts";
import { Holdings, type Candidate, type Membership, type Owner } from "./ownership.ts";

const PROTOCOL = "millrace";
const EXPELLED = ["UNKNOWN_MEMBER_ID", "ILLEGAL_GENERATION"];
const REBALANCING = "REBALANCE_IN_PROGRESS";

interface Connection {
  readonly topics: KafkaTopic[];
  coordinator?: GroupCoordinator;
}

/** Ownership by a consumer group. It commits no offsets: they are in each partition's own log. */
export class KafkaMembership implements Membership {
  private readonly groupId: string;
  private readonly holdings: Holdings;
  private connection: Connection = { topics: [] };
  private memberId = "";
  private generation = 0;
  private since: number | null = null;
  private mustJoin = true;
  private isRetired = false;

  /** The group is in the cluster of the first input. */
  constructor(
    private readonly inputs: readonly BrokerAddress[],
    private readonly self: Candidate,
    owner: Owner,
  ) {
    this.groupId = `millrace-${self.group}`;
    this.holdings = new Holdings(owner);
  }

  /** Leaving the group gives back all that has stopped. */
  get isIdle(): boolean {
    return this.holdings.stopped.length === this.holdings.partitions.length;
  }

  retire(): void {
    this.isRetired = true;
    this.holdings.keepOnly([]);
  }

  async step(): Promise<void> {
    try {
      const coordinator = await this.connect();
      const hasStopped = this.holdings.stopped.length > 0 && this.holdings.stopping.length === 0;
      if (this.mustJoin || (hasStopped && !this.isRetired)) await this.join(coordinator);
      else await this.heartbeat(coordinator);
    } catch (error) {
      const type = errorTypeOf(error);
      if (type === REBALANCING || EXPELLED.includes(type)) this.mustJoin = true;
      if (type === REBALANCING) return;
      if (EXPELLED.includes(type)) return this.forgetGrants(type);
      await this.disconnect();
      throw this.failureOf(error);
    }
  }

  async leave(): Promise<void> {
    const { groupId, memberId } = this;
    if (memberId !== "") await this.connection.coordinator?.leaveGroup({ groupId, memberId }).catch(() => {});
    await this.disconnect();
  }

  /** The counts are checked at every step, since a topic that grows sends keys to other partitions. */
  private async connect(): Promise<GroupCoordinator> {
    const { connection } = this;
    const { partitions } = this.self.layout;
    for (const [at, address] of this.inputs.entries()) {
      const { length } = await (connection.topics[at] ??= await KafkaTopic.open(address)).partitions();
      if (length !== partitions)
        throw new UsageError(
          `The topic ${address.topic} has ${length} partitions, and the job has ${partitions}. They must be the same`,
        );
    }
    return (connection.coordinator ??= await connection.topics[0].coordinatorOf(this.groupId));
  }

  private async disconnect(): Promise<void> {
    const { topics } = this.connection;
    this.connection = { topics: [] };
    await Promise.allSettled(topics.map((topic) => topic.close()));
  }

  private async heartbeat(coordinator: GroupCoordinator): Promise<void> {
    await coordinator.heartbeat({ groupId: this.groupId, groupGenerationId: this.generation, memberId: this.memberId });
  }

  private async join(coordinator: GroupCoordinator): Promise<void> {
    const { groupId, holdings, self, since, isRetired } = this;
    const topics = this.inputs.map(({ topic }) => topic);
    this.mustJoin = true;
    for (const partition of holdings.stopped) holdings.remove(partition);
    const metadata = encodeSubscription(topics, { layout: self.layout, owned: holdings.partitions, since, isRetired });
    const { generationId, memberId, leaderId, members } = await coordinator.joinGroup({
      groupId,
      memberId: this.memberId,
      sessionTimeout: self.leaseMs,
      rebalanceTimeout: self.leaseMs,
      groupProtocols: [{ name: PROTOCOL, metadata }],
    });
    [this.memberId, this.generation] = [memberId, generationId];
    const subscriptions = members.map((member) => decodeSubscription(member.memberId, member.memberMetadata));
    const groupAssignment = [...(leaderId === memberId ? assign(subscriptions) : [])].map(([id, assignment]) => ({
      memberId: id,
      memberAssignment: encodeAssignment(topics, assignment),
    }));
    const { memberAssignment } = await coordinator.syncGroup({ groupId, generationId, memberId, groupAssignment });
    const { partitions, refusal } = decodeAssignment(memberAssignment);
    if (refusal !== null) throw new UsageError(`Can't join the group "${self.group}": ${refusal}`);
    [this.mustJoin, this.since] = [false, since ?? generationId];
    const wanted = this.isRetired ? [] : partitions;
    holdings.keepOnly(wanted);
    for (const partition of wanted.filter((each) => !holdings.has(each)))
      holdings.start({ partition, fence: generationId, isCurrent: () => this.owns(partition) });
  }

  private async owns(partition: number): Promise<boolean> {
    const { coordinator } = this.connection;
    if (this.mustJoin || !coordinator || !this.holdings.has(partition)) return false;
    return this.heartbeat(coordinator).then(
      () => true,
      () => false,
    );
  }

  private forgetGrants(errorType: string): void {
    for (const partition of this.holdings.partitions) this.holdings.remove(partition);
    if (errorType === "UNKNOWN_MEMBER_ID") this.memberId = "";
  }

  private failureOf(error: unknown): Error {
    if (error instanceof UsageError) return error;
    const type = errorTypeOf(error);
    if (type === "INVALID_SESSION_TIMEOUT")
      return new UsageError("--lease must lie within the broker's group.min.session.timeout.ms and its maximum");
    if (type === "INCONSISTENT_GROUP_PROTOCOL")
      return new UsageError(`Another program uses the consumer group ${this.groupId}. Name another --group`);
    return kafkaFailure(error);
  }
}
