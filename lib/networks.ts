/** Round figures for one connection, with prices in US dollars. They are starting points, to be measured or edited. */
export interface Network {
  name: string;
  title: string;
  latency_us: number;
  bandwidth: number;
  /** For 1,000 requests. */
  request_price: number;
  /** For 1 GB. */
  byte_price: number;
}

const network = (name: string, title: string, ms: number, megabytes: number, requests: number, bytes: number) => ({
  name,
  title,
  latency_us: ms * 1000,
  bandwidth: megabytes * 1e6,
  request_price: requests,
  byte_price: bytes,
});

/** The first is the core's default. */
export const NETWORKS: [Network, ...Network[]] = [
  network("object-store", "Same-region object store", 20, 100, 0.0004, 0),
  network("low-latency", "Low-latency store", 4, 100, 0.00003, 0.0006),
  network("broadband", "Home broadband", 60, 6, 0.0004, 0.09),
  network("slow-link", "Slow link", 1, 1, 0.0004, 0.09),
];

export function costOf(plan: { request_count: number; bytes: number }, prices: Network): number {
  return (plan.request_count / 1000) * prices.request_price + (plan.bytes / 1e9) * prices.byte_price;
}

/** One query costs far less than a cent, so the price is of a million. */
export function formatCostOfMillion(cost: number): string {
  const dollars = cost * 1e6;
  return `$${dollars.toFixed(dollars >= 1000 ? 0 : 2).replace(/\B(?=(\d{3})+$)/g, ",")}`;
}
