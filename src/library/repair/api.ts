export interface RepairReport {
  /** The folder that now holds the damaged database. Missing if it was sound. */
  setAside?: string;
  /** The tables of which rows may be lost. */
  incomplete: string[];
  /** Where the working copies now lie whose skills could not be read. */
  lostSkills: string[];
}
