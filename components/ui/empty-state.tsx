import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="mx-auto grid max-w-sm justify-items-center gap-1.5 px-4 py-14 text-center">
      <span className="mb-2 grid size-11 place-items-center rounded-xl border bg-sunken text-muted">
        <Icon className="size-5" />
      </span>
      <p className="font-medium">{title}</p>
      {children && <p className="wrap-anywhere text-muted">{children}</p>}
      {action && <div className="mt-3">{action}</div>}
    </div>
  );
}
