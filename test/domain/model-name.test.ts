import { expect, test } from "vitest";
import { foldModelName } from "@/domain/calls/model-name";

test.each([
  "claude-haiku-4-5",
  "claude-haiku-4-5-20251001",
  "claude-haiku-4-5-latest",
  "us.anthropic.claude-haiku-4-5-20251001-v1:0",
  "us-gov.anthropic.claude-haiku-4-5-v1",
  "anthropic.claude-haiku-4-5-20251001-v1:0:200k",
  "arn:aws:bedrock:us-east-1:000000000000:inference-profile/global.anthropic.claude-haiku-4-5-20251001-v1:0",
  "claude-haiku-4-5@20251001",
  "claude-haiku-4-5-v2@20251001",
  "publishers/anthropic/models/claude-haiku-4-5",
  "anthropic/claude-haiku-4.5",
  "anthropic/claude-4.5-haiku-20251001",
  "anthropic:claude-haiku-4-5",
  "bedrock:anthropic.claude-haiku-4-5-v1:0",
  "databricks-claude-haiku-4-5",
  "claude-haiku-4-5[1m]",
])("%s folds", (name) => expect(foldModelName(name)).toBe("claude-haiku-4-5"));

test.each([
  "claude-3-5-haiku",
  "GPT-4.1-20250414",
  "my-claude-proxy-v1",
  "arn:aws:bedrock:us-east-1:000000000000:application-inference-profile/a1",
])("%s stays as sent", (name) => expect(foldModelName(name)).toBe(name));
