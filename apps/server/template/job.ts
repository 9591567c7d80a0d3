import { abort, job, t } from "millrace";

export default job("stock", { params: { initial: t.int.default(100) } }, (j, params) => {
  const stock = j.table("stock", { key: { sku: t.text }, columns: { units: t.int.default(params.initial) } });
  const orders = j.stream("orders", { sku: t.text, units: t.int });

  orders
    .transact("reserve", {
      preprocess: (order) => (order.units > 0 ? order : abort("no units")),
      access: (op) => ({
        left: op.modify(
          stock,
          (order) => order.sku,
          (item, order) => (item.units < order.units ? abort("out of stock") : (item.units -= order.units)),
        ),
      }),
      output: { sku: t.text, reserved: t.bool },
      postprocess: ({ sku }, { committed }) => ({ sku, reserved: committed }),
    })
    .reply()
    .output("reservations");

  orders.generator("shoppers", { events: 10 }, (draw) => ({ sku: draw.pick(["tea", "jam"]), units: draw.int(1, 50) }));
});
