/** What says who a participant is. It is kept apart from their data, and never repeated in a message. */
export interface Identity {
  name?: string;
  /** The participant's own e-mail address or phone number. */
  contact?: string;
  /** YYYY-MM-DD. */
  dateOfBirth?: string;
  /** Whatever else identifies someone, such as a guardian or an address, by canonical name. */
  details?: Record<string, string>;
}
