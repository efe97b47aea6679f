// What webpack.config.js makes of imported files that are not code.

declare module "*.css";

declare module "*.svg" {
  const markup: string;
  export default markup;
}

declare module "*.png" {
  const url: string;
  export default url;
}
