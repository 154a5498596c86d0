declare module 'opencc-js/dict/TSCharacters' {
  /** Pairs of a Traditional character and its Simplified form: `測 测|試 试`. */
  const pairs: string;
  export default pairs;
}
