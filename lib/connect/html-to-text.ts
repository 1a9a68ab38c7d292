export async function htmlToText(html: string): Promise<string> {
  const { convert } = await import("html-to-text");
  return convert(html, {
    wordwrap: false,
    selectors: [{ selector: "img", format: "skip" }],
    limits: { maxDepth: 100 },
  });
}
