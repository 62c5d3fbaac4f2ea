/** Making a gesture, and sending an owl, by tapping. */

/** @import { Now } from "./protocol.js" */
import { commandButton, sentence } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { choiceField, commandForm, nameField, textField } from "./forms.js";
import { openLog } from "./log.js";

/** @param {Now} now */
export function openGestures({ welcome, castle }) {
  /** @type {[string, string][]} */
  const values = [["", "Everyone"]];
  for (const { id, name } of castle?.room.characters ?? []) values.push([id, sentence(name)]);
  for (const { name } of castle?.people ?? []) values.push([name, name]);
  const gestures = h("div", { class: "row chips" });
  const field = choiceField({ name: "target", label: "To", values, chosen: "" }, draw);
  const dialog = openDialog("Gesture", field, gestures);
  function draw() {
    const target = field.querySelector("select")?.value;
    const onclick = () => dialog.close();
    gestures.replaceChildren(
      ...welcome.gestures.map((word) =>
        commandButton(`${word} ${target}`.trim(), sentence(word), { onclick }),
      ),
    );
  }
  draw();
}

/** @param {Now} now */
export function openOwls({ scene: { you } }) {
  const phrases = Object.values(you.safe_talk?.phrases ?? {}).flat();
  const words = you.safe_talk
    ? choiceField({
        name: "words",
        label: "Message",
        values: phrases.map((each) => [each, each]),
        chosen: "",
      })
    : textField("Message", { name: "words", autocomplete: "off" });
  const form = commandForm(
    "Send",
    (values) => `owl ${values.name} ${values.words}`,
    nameField("To which account?"),
    words,
  );
  function onclick() {
    dialog.close();
    openLog(true);
  }
  const read = you.house && commandButton("owls", "Read my owls", { onclick });
  const dialog = openDialog("Send an owl", form, read);
}
