export { createWebhook } from "./create-webhook";
export { deleteWebhook } from "./delete-webhook";
export { listWebhookDeliveries } from "./list-webhook-deliveries";
export { listWebhooks } from "./list-webhooks";
export { resendWebhookDelivery } from "./resend-webhook-delivery";
export { rotateWebhookSecret } from "./rotate-webhook-secret";
export { testWebhook } from "./test-webhook";
export { updateWebhook } from "./update-webhook";
