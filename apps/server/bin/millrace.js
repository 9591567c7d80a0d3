#!/usr/bin/env node
import process from "node:process";
import { main } from "../dist/commands/main.js";

await main(process.argv);
