// Fluent's design tokens in Excel's green, as CSS variables.

import { type BrandVariants, createDarkTheme, createLightTheme } from "@fluentui/tokens";
import { useEffect, useMemo, useState } from "preact/hooks";

const GREEN: BrandVariants = {
  10: "#03160c",
  20: "#052912",
  30: "#07371a",
  40: "#094624",
  50: "#0a5325",
  60: "#0c5f32",
  70: "#0f703b",
  80: "#107c41",
  90: "#218d51",
  100: "#37a660",
  110: "#55b17e",
  120: "#60bd82",
  130: "#86cca1",
  140: "#9fd5b3",
  150: "#caead8",
  160: "#e9f5ee",
};

/** Follows the host's theme where it has one, and otherwise the browser's. */
export function useTheme(hostIsDark?: boolean): Record<string, string> {
  const query = useMemo(() => matchMedia("(prefers-color-scheme: dark)"), []);
  const [browserIsDark, setBrowserIsDark] = useState(query.matches);
  useEffect(() => void (query.onchange = () => setBrowserIsDark(query.matches)), [query]);
  const isDark = hostIsDark ?? browserIsDark;
  return useMemo(() => {
    const tokens = Object.entries(isDark ? createDarkTheme(GREEN) : createLightTheme(GREEN));
    const variables = Object.fromEntries(tokens.map(([name, value]) => [`--${name}`, String(value)]));
    return { ...variables, colorScheme: isDark ? "dark" : "light" };
  }, [isDark]);
}
