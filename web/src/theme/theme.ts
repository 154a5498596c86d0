import { type CSSVariablesResolver, createTheme, type MantineColorsTuple } from '@mantine/core';

const shades = (colors: string) => colors.split(' ') as unknown as MantineColorsTuple;

/** Warm paper and ink, with pine green as the one accent. Yellow and red are kept for trouble. */
export const theme = createTheme({
  primaryColor: 'pine',
  primaryShade: 7,
  black: '#1f1e1b',
  colors: {
    pine: shades('#edf7f3 #d8eee6 #b0dfcf #84cfb7 #58b99e #339e84 #1d8670 #12705f #0e5a4d #0b453c'),
    gray: shades('#f8f7f4 #f1efea #e9e6e0 #e0dcd4 #cbc6bc #a39e93 #6b675e #524f48 #383631 #23221e'),
    dark: shades('#e6e4df #c4c1ba #a3a099 #75736d #3b3a37 #31302d #282725 #1f1e1c #171715 #111110'),
  },
  fontFamily: "'Inter Variable', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif",
  fontSizes: { md: '0.9375rem' },
  headings: {
    fontWeight: '600',
    sizes: {
      h1: { fontSize: '1.625rem', lineHeight: '1.25' },
      h2: { fontSize: '1.0625rem', lineHeight: '1.4' },
      h3: { fontSize: '0.9375rem', lineHeight: '1.4' },
    },
  },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Paper: { defaultProps: { withBorder: true, radius: 'lg' } },
    Badge: {
      defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 500, lts: 0, fz: 'xs' },
    },
  },
});

/** Text, and the tint that it can be read on. */
function tone(color: string, text: string, tint: string) {
  return {
    [`--mantine-color-${color}-text`]: text,
    [`--mantine-color-${color}-light-color`]: text,
    [`--mantine-color-${color}-light`]: tint,
  };
}

/** Every pair of text and background here has a contrast of 4.5 or more. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--page': 'var(--mantine-color-gray-0)',
    '--line': 'var(--mantine-color-gray-2)',
    '--hover': 'var(--mantine-color-gray-1)',
    '--mantine-color-placeholder': 'var(--mantine-color-gray-6)',
    '--mantine-color-error': '#b3261e',
    '--mantine-color-red-filled': '#b3261e',
    ...tone('pine', '#0e5a4d', '#dff1ea'),
    ...tone('gray', '#524f48', '#eeece6'),
    ...tone('yellow', '#7a4f01', '#fbf0d3'),
    ...tone('red', '#a3231b', '#fbe6e3'),
  },
  dark: {
    '--page': 'var(--mantine-color-dark-8)',
    '--line': 'var(--mantine-color-dark-5)',
    '--hover': 'var(--mantine-color-dark-6)',
    '--mantine-color-placeholder': 'var(--mantine-color-dark-2)',
    '--mantine-color-anchor': 'var(--mantine-color-pine-3)',
    '--mantine-color-error': '#f5a39b',
    '--mantine-color-red-filled': '#b3261e',
    ...tone('pine', '#84cfb7', '#17352e'),
    ...tone('gray', '#c4c1ba', '#31302d'),
    ...tone('yellow', '#edc56b', '#3a2f14'),
    ...tone('red', '#f5a39b', '#40211e'),
  },
});
