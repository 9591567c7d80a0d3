// What each example should compute, as a plain loop over its events that uses nothing of the engine.

export function fleet(flights, aircraft) {
  const airports = {};
  const results = flights.map(({ origin, destination }) => {
    const committed = (airports[origin]?.aircraft ?? aircraft) > 0;
    if (committed) {
      (airports[origin] ??= { aircraft }).aircraft--;
      (airports[destination] ??= { aircraft }).aircraft++;
    }
    return { origin, destination, committed };
  });
  return { outputs: { results }, tables: { airports } };
}

export function ledger(events, initial, fee) {
  const accounts = {};
  const assets = {};
  const holds = (table, id, amount) => (table[id]?.balance ?? initial) >= amount;
  const add = (table, id, amount) => ((table[id] ??= { balance: initial }).balance += amount);
  const results = events.map(({ kind, src, dst, src_asset, dst_asset, amount, asset_amount }) => {
    if (kind === "transfer") {
      if (!holds(accounts, src, amount) || !holds(assets, src_asset, asset_amount)) return { kind, committed: false };
      add(accounts, src, -amount);
      add(assets, src_asset, -asset_amount);
      if (fee > 0) add(accounts, -1, fee);
    }
    add(accounts, dst, amount);
    add(assets, dst_asset, asset_amount);
    return { kind, committed: true };
  });
  return { outputs: { results }, tables: { accounts, assets } };
}

export function grepsum(requests, variant, recordCount, windowLength) {
  const records = {};
  const writes = [];
  const valueOf = (key) => records[key]?.value ?? 1;
  const results = requests.map(({ ts, keys, extra }) => {
    const termsOf = {
      plain: valueOf,
      window: (key) => writes.filter((w) => w.key === key && w.ts >= ts - windowLength).map((w) => w.sum),
      computed: (key) => valueOf(valueOf(key) % recordCount),
    }[variant];
    const sum = [...keys.map(valueOf), ...extra.flatMap(termsOf)].reduce((a, b) => a + b) % 1_000_003;
    records[keys[0]] = { value: sum };
    writes.push({ key: keys[0], ts, sum });
    return { sum };
  });
  return { outputs: { results }, tables: { records } };
}

export function toll(reports) {
  const [speeds, visits, counts] = [{}, {}, {}];
  const results = reports.map(({ vehicle, segment }, at) => {
    const here = reports.slice(0, at + 1).filter((report) => report.segment === segment);
    const total = here.reduce((sum, report) => sum + report.speed, 0);
    const vehicles = new Set(here.map((report) => report.vehicle)).size;
    speeds[segment] = { reports: here.length, total };
    visits[`${segment},${vehicle}`] = { reports: here.filter((report) => report.vehicle === vehicle).length };
    counts[segment] = { vehicles };
    return { vehicle, segment, toll: total < 40 * here.length && vehicles > 50 ? 2 * (vehicles - 50) ** 2 : 0 };
  });
  return { outputs: { results }, tables: { speeds, visits, counts } };
}

export function bidding(requests) {
  const items = {};
  const rowOf = (id) => items[id] ?? { ask: 50, stock: 20 };
  const results = requests.map(({ kind, item, items: list, price, quantity }) => {
    if (kind === "buy") {
      const { ask, stock } = rowOf(item);
      if (price < ask) return { kind, committed: false, reason: "bid too low" };
      if (quantity > stock) return { kind, committed: false, reason: "out of stock" };
      items[item] = { ask, stock: stock - quantity };
    }
    for (const id of list) {
      const { ask, stock } = rowOf(id);
      items[id] = kind === "reprice" ? { ask: price, stock } : { ask, stock: stock + quantity };
    }
    return { kind, committed: true, reason: null };
  });
  return { outputs: { results }, tables: { items } };
}

/** Counts in cents. The events must span less than a day, so that no id is forgotten. */
export function payments(events) {
  const [cents, holds, answers, refunds] = [{}, {}, {}, []];
  const toCents = (text) => Math.round(Number(text) * 100);
  const toText = (amount) => (amount / 100).toFixed(2);
  const add = (name, amount) => (cents[name] = (cents[name] ?? 100_000) + amount);
  const refusal = (reason) => ({ committed: false, fee: null, reason });

  function pay({ at, id, kind, payer, payee, amount, hold }) {
    if (kind === "capture") {
      if (holds[hold]?.payee !== payee) return refusal("no such hold");
      amount = holds[hold].amount;
      delete holds[hold];
    } else {
      if ((cents[payer] ?? 100_000) < toCents(amount)) return refusal("insufficient funds");
      add(payer, -toCents(amount));
    }
    if (kind === "hold") {
      holds[id] = { payer, payee, amount, expiresAt: at + 900_000 };
      return { committed: true, fee: null, reason: null };
    }
    const exact = (toCents(amount) * 15) / 1000;
    const fee = exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
    add(payee, toCents(amount) - fee);
    add("fees", fee);
    return { committed: true, fee: toText(fee), reason: null };
  }

  const results = events.map((event) => {
    for (const [hold, { payer, amount, expiresAt }] of Object.entries(holds)) {
      if (expiresAt > event.at) continue;
      add(payer, toCents(amount));
      refunds.push({ hold, payer, amount });
      delete holds[hold];
    }
    const duplicate = event.id in answers;
    return { id: event.id, duplicate, ...(answers[event.id] ??= pay(event)) };
  });
  const accounts = Object.fromEntries(Object.entries(cents).map(([name, held]) => [name, { balance: toText(held) }]));
  return { outputs: { results, refunds }, tables: { accounts, holds } };
}

export function branches(transfers, initial, partitionOfBranch) {
  const accounts = {};
  const add = (key, cents) => ((accounts[key] ??= { cents: initial }).cents += cents);
  const results = transfers.map(({ id, branch, from, toBranch, to, cents }) => {
    const refusal = (reason) => ({ id, branch, committed: false, reason });
    if ((accounts[`${branch},${from}`]?.cents ?? initial) < cents) return refusal("insufficient funds");
    if (partitionOfBranch(branch) !== partitionOfBranch(toBranch)) return refusal("crosses partitions: accounts");
    add(`${branch},${from}`, -cents);
    add(`${toBranch},${to}`, cents);
    return { id, branch, committed: true, reason: null };
  });
  return { outputs: { results }, tables: { accounts } };
}
