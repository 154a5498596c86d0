/** Whether an argument, flag or parameter of this name says whom a message goes to. */
export const namesRecipient = (name: string) =>
  /(^|[._-])(to|b?cc)(_\d+)?$|recipient|assign|reviewer|channel|attendee|participant|receiver|chat_?id/i.test(
    name,
  );
