export { createToken } from "./create-token";
export * from "./group-operations";
export { listColleagues } from "./list-colleagues";
