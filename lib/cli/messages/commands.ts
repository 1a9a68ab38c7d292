import type { CliCommand } from "../cli-command";
import { askCommand } from "./ask";
import { inboxCommands } from "./inbox";
import { notifyCommand, outboxCommand } from "./notify";

export const messageCommands: CliCommand[] = [notifyCommand, outboxCommand, askCommand, ...inboxCommands];
