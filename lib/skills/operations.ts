export { createSkill } from "./create-skill";
export { assessCapabilityGap } from "./gaps/assess-capability-gap";
export { listCapabilityGaps } from "./gaps/list-capability-gaps";
export { listSkillVersions } from "./list-skill-versions";
export { listSkills } from "./list-skills";
export { readSkill } from "./read-skill";
export { updateSkill } from "./update-skill";
