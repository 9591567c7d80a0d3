import { parseBrokerUrl, type BrokerAddress, type SourceSpecOf } from "@millrace/shared";
import type { MqttClient } from "mqtt";
import { rowsOf } from "../../columns/rows.ts";
import { messageOf } from "../../errors.ts";
import { MessageDecoder } from "../../formats/messages.ts";
import { reportLoss } from "../brokers/lost-records.ts";
import { SetupError, type Session, type SessionMaker } from "../brokers/reconnecting-source.ts";
import type { Bookmark, Received } from "../connector.ts";
import type { SourceRequest } from "../create-source.ts";
import { connectMqtt, disconnect, newClientId } from "./mqtt-client.ts";
import { MqttInbox } from "./mqtt-inbox.ts";

/** How many messages the broker may send ahead of the acknowledgements, and so how many a crash can repeat. */
const RECEIVE_MAXIMUM = 1000;
const FOR_EVER_S = 0xffff_ffff;
/** No later run resumes a volatile one's session, so it has only to outlast an outage. */
const VOLATILE_SESSION_S = 3600;
/** A broker doesn't tell its backlog. This much silence says that it has none. */
const QUIET_MS = 200;

/** Stored. The position itself is the broker's to keep. */
type MqttBookmark = { clientId: string; isSubscribed: boolean; messages: number };

export class MqttSource implements SessionMaker {
  readonly firstBookmark?: MqttBookmark;
  private readonly address: BrokerAddress;
  private readonly decoder: MessageDecoder;
  private readonly state: MqttBookmark;

  constructor(
    private readonly spec: SourceSpecOf<"mqtt">,
    private readonly request: SourceRequest,
    after: Bookmark | undefined,
  ) {
    this.address = parseBrokerUrl(spec.url);
    this.decoder = new MessageDecoder(request);
    const stored = after as MqttBookmark | undefined;
    const clientId = spec.clientId ?? stored?.clientId ?? newClientId();
    this.state = { isSubscribed: false, messages: 0, ...stored, clientId };
    // A session whose name a crash took would collect messages that nobody reads.
    if (clientId !== stored?.clientId) this.firstBookmark = { ...this.state };
  }

  async connect(): Promise<Session> {
    const lasts = this.request.isDurable || this.spec.clientId !== undefined;
    const properties = {
      receiveMaximum: RECEIVE_MAXIMUM,
      sessionExpiryInterval: lasts ? FOR_EVER_S : VOLATILE_SESSION_S,
    };
    let inbox!: MqttInbox;
    const options = { clientId: this.state.clientId, clean: false, properties };
    const { client, isResumed } = await connectMqtt(this.address, options, (each) => (inbox = new MqttInbox(each)));
    const close = (): Promise<void> => {
      inbox.close();
      return disconnect(client);
    };
    return { read: () => this.read(client, inbox, isResumed), close };
  }

  private async *read(client: MqttClient, inbox: MqttInbox, isResumed: boolean): AsyncGenerator<Received> {
    const { state, request, decoder } = this;
    const none = rowsOf(request.fields, []);
    // The answer may stand behind more messages than the inbox holds, so a session that exists doesn't wait for it.
    const subscribing = this.subscribe(client).catch((error: unknown) => inbox.fail(error as Error));
    if (!isResumed) await Promise.race([subscribing, inbox.ended]);
    inbox.throwIfFailed();
    const cause = "the broker has lost the session, and with it any messages that were waiting";
    const isLost = state.isSubscribed && !isResumed;
    const rejected = isLost ? [reportLoss(request, this.spec.whenLost ?? "skip", state.messages + 1, cause)] : [];
    state.isSubscribed = true;
    yield { rows: none, rejected, bookmark: { ...state }, backlog: 1 };

    for (let isCatchingUp = true; ;) {
      const { payloads, acknowledge } = await inbox.take(isCatchingUp ? QUIET_MS : undefined);
      if (payloads === null) {
        if (inbox.unacknowledged > 0) continue;
        isCatchingUp = false;
        yield { rows: none, backlog: 0 };
        continue;
      }
      for (const payload of payloads) decoder.add(payload, ++state.messages);
      const backlog = isCatchingUp ? Math.max(1, payloads.length) : 0;
      yield { rows: none, ...decoder.take(), bookmark: { ...state }, acknowledge, backlog };
    }
  }

  private async subscribe(client: MqttClient): Promise<void> {
    const { topic } = this.address;
    const [grant] = await client.subscribeAsync(topic, { qos: 1 }).catch((error: unknown) => {
      throw client.connected ? new SetupError(`the broker refused the subscription: ${messageOf(error)}`) : error;
    });
    if (grant.qos !== 1) throw new SetupError("the broker doesn't grant QoS 1, so messages could be lost");
  }
}
