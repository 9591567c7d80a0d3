export interface Renamable {
  /**
   * Its name in the job's last deployed version, so that a redeploy keeps its state. It counts once, and can then stay
   * in the code or go.
   */
  readonly renamedFrom?: string;
}
