import type { NextConfig } from "next";

const config: NextConfig = {
  poweredByHeader: false,
  agentRules: false,
  images: { unoptimized: true },
  // `npm run typecheck` does this, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: process.cwd() },
  // Left out of the bundle, it would be reached through a link, which `npm pack` drops.
  transpilePackages: ["pino"],
  experimental: {
    turbopackSourceMaps: false,
    // Loading every route at once would block ingest just when senders come back with their queues.
    preloadEntriesOnStart: false,
  },
};

export default config;
