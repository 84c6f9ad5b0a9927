import { type Query, query } from "./engines.ts";

const at = (timestamp: string) => ({ timestamp });

/** By the first word of a file's name. write_orders.py writes the orders, and docs/recording.md describes the others. */
export const QUERIES: Record<string, Query[]> = {
  orders: [
    query("price,note"),
    query("", [["id", "=", 432]]),
    query("", [["id", "=", 433]]),
    query("note", [["id", "in", [432, 9000]]]),
    query("note", [["id", "in", [433, 9001]]]),
    query("", [["customer", "=", 401]]),
    query("note", [["customer", "in", [401, 403]]]),
    query("note", [["status", "=", "open"]]),
    query("note", [["status", "!=", "new"]]),
    query("", [["price", ">", 1500]]),
    query("", [["score", ">", 90]]),
    query("", [["score", ">=", 1000]]),
    query("", [["score", "<", 10]]),
    query("", [["score", "=", 50]]),
    query("", [["score", "in", [5, 50]]]),
    query("id", [
      ["score", ">", 40],
      ["score", "<", 45],
    ]),
    query("", [["coupon", "=", 7]]),
    query("", [["coupon", "is", "null"]]),
    query("note", [["coupon", "is not", "null"]]),
    query("id", [["ship.zone", "=", 5]]),
    query("", [["ship.country", "=", "FR"]]),
    query("", [["note", "like", "ffff%"]]),
    query("", [["status", "like", "z%"]]),
    query("", [["id", "<", 100]], [["id", ">", 1e9]]),
    query("", [["id", "=", 433]], [["id", "=", 9001]]),
    query("", [["id", "<", 100]], [["score", "<", 1]]),
    query("", [
      ["id", "<", 5000],
      ["status", "=", "paid"],
    ]),
    query("status", [
      ["price", "=", 0.505],
      ["note", ">", "8"],
    ]),
    query("", [
      ["customer", "in", [2, 8]],
      ["price", ">", 500],
    ]),
  ],
  trips: [
    query("fare,tip"),
    query("", [["pickup_at", ">=", at("2024-01-30T00:00:00")]]),
    query("total", [
      ["pickup_at", ">=", at("2024-01-10T00:00:00")],
      ["pickup_at", "<", at("2024-01-11T00:00:00")],
    ]),
    query("", [["distance", ">", 100]]),
    query("", [["fare", ">", 5000]]),
    query("", [["total", "<", 0]]),
    query("", [["passengers", "=", 2.5]]),
    query("", [["forwarded", "=", "X"]]),
    query("fare", [["pickup_zone", "in", [7, 300]]]),
    query("", [["vendor", "in", [3, 4]]]),
    query("tip", [["distance", ">", 120]], [["vendor", "=", 3]]),
    query("", [
      ["pickup_zone", "=", 12],
      ["distance", ">", 60],
    ]),
  ],
  events: [
    query("kind"),
    query("", [["event_id", "=", "7fffffff-0000-4000-8000-000000000000"]]),
    query("", [["user_number", "=", 5_000_000_001]]),
    query("", [["seen_at", "<", at("2024-03-02T00:00:00+00:00")]]),
    query("user_number", [["kind", "=", "purchase"]]),
    query("", [["kind", "=", "refund"]]),
    query("kind", [["context.country", "=", "SE"]]),
    query("", [["context.country", "=", "ZZ"]]),
  ],
};
