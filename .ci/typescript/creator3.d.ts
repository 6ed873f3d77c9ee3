// The editor writes this module's types into each project.
declare module "cc/env" {
    export const EDITOR: boolean;
}
