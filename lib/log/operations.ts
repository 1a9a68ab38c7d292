export { listLog } from "./list-log";
