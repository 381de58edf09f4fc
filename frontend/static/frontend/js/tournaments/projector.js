import { follow } from "./follow.js";

follow(0);
