import { mountHeader } from "../common/header.js";

mountHeader("manual");
