// What a column's name suggests, where its values leave the type open.

const MONEY =
  /\b(price|amount|amt|cost|total|subtotal|fee|balance|fare|salary|revenue|tax|tip|payment|charge|discount|refund|cash|loan|wage|income|profit|usd|eur|gbp)s?\b/;
const CODE = /\b(zip|zipcode|postal|postcode|plz|phone|telephone|fax|fips|isbn|ean|upc|gtin)\b/;
const TIME = /\b(t|ts|time|timestamp|datetime|date|day|epoch|tick|created|updated)\b| at$/;
const LENGTH_OF_TIME = /\b(duration|elapsed|latency|total|cpu|wait|count|id)\b/;

export const suggests = {
  money: (name: string): boolean => MONEY.test(wordsOf(name)),
  code: (name: string): boolean => CODE.test(wordsOf(name)),
  time: (name: string): boolean => TIME.test(wordsOf(name)) && !LENGTH_OF_TIME.test(wordsOf(name)),
  ticks: (name: string): boolean => /^(t|ts|time|timestamp|tick)$/.test(wordsOf(name)),
};

function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, " ")
    .trim();
}
