export { geeConnect } from "./gee-connect";
export { authorizeGoogle, connectGoogle, disconnectGoogle, getGoogleConnection } from "./google/connection-operations";
export { listConnectActions } from "./list-connect-actions";
export { deleteMemory, listMemories } from "./memory-operations";
export { setGrant } from "./set-grant";
export { deleteFile, getFile, listFiles, uploadFile } from "./storage/file-operations";
