export { addLogEntry } from "./add-log-entry";
export { createObjective } from "./create-objective";
export { getObjective } from "./get-objective";
export { listObjectiveLog } from "./list-objective-log";
export { listObjectives } from "./list-objectives";
export { updateObjective } from "./update-objective";
