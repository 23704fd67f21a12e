// Takes the picture for the manual: a game in progress, after an edit.

import { fixSeed, launch, serve, settled } from "../test/harness.js";

const [server, browser] = await Promise.all([serve(), launch()]);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, reducedMotion: "reduce" });
  await fixSeed(page, "7");
  await page.goto(server.address);
  await settled(page);
  await page.locator(".cm-line", { hasText: "overshoot bounce" }).click();
  await page.keyboard.press("End");
  await page.keyboard.insertText("\non roll 6: roll again");
  await page.locator("#numbers .change").first().waitFor();
  for (let roll = 0; roll < 13; roll++) {
    await page.locator("#roll").click();
    await page.locator("#transcript .roll").nth(roll).waitFor();
  }
  await page.screenshot({ path: "../docs/images/studio.png" });
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
