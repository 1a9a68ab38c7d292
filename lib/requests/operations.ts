export { getRequest } from "./get-request";
export { listRequests } from "./list-requests";
