// Takes the pictures for the manual: a game being made, and Ludo being played.

import { fixSeed, launch, pageAddress, pull, settled } from "../test/harness.js";

const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 760 }, reducedMotion: "reduce" });
  await fixSeed(page.context(), "7");
  await page.goto(pageAddress());
  await page.locator("#file").selectOption({ label: "Times tables" });
  await page.locator("#tested", { hasText: "passed" }).waitFor();
  await pull(page, 24, 45);
  await page.mouse.up();
  await page.locator("#did", { hasText: "45" }).waitFor();
  await settled(page);
  await page.locator("#parts:not(.stale) #impact tr").first().waitFor();
  await page.screenshot({ path: "../docs/images/studio.png" });

  await page.locator("#to-play").click();
  await page.locator("#file").selectOption({ label: "Ludo" });
  await page.locator("#play:has(.yard) #prompt", { hasText: "Roll to begin" }).waitFor();
  await page.locator("#new-game").click();
  await page.keyboard.insertText("Asha, Ben, Chen and Dara");
  await page.keyboard.press("Enter");
  await page.locator("#prompt", { hasText: "Asha to roll" }).waitFor();
  for (let steps = 0; steps < 80 || (await page.locator(".landing").count()) < 3; steps++) {
    await page.locator("#roll:visible, #replies [data-choice]").last().click();
    await page.locator("#turn[aria-busy=false]:not(:has(:disabled))").waitFor();
  }
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "../docs/images/studio-play.png" });
} finally {
  await browser.close();
}
