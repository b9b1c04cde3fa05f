import { byId } from "./dom.js";
import { post } from "./live.js";

byId("pair").addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    await post("/pair", byId("code").value);
    location.reload();
  } catch (refusal) {
    byId("refusal").textContent = refusal.message;
    byId("code").select();
  }
});
