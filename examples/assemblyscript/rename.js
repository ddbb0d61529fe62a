import binaryen from 'assemblyscript/binaryen';

/** Gives `score` the name that the canonical ABI wants, which is no identifier. */
export default class Rename {
  afterCompile(module) {
    const { value } = binaryen.getExportInfo(module.getExport('score'));
    module.removeExport('score');
    module.addFunctionExport(value, 'human42:agent/value-rules@1.0.0#score');
  }
}
