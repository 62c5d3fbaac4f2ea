export { mount } from "../../../web/static/plain_board.js";
