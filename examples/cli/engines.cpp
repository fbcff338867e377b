#include "engines.hpp"

#if EXPLORE_PROGRAM_HAS_GLPK
#include "explore/geometry/glpk.hpp"
#endif

namespace explore::cli {

PreparedModel<double> prepare(const AnyModel<double>& model, const DecisionRule& rule) {
  return PreparedModel<double>(model, rule);
}

Engine engine_named(std::string_view name) {
  if (name == "vertices") return Engine::vertices();
  if (name == "simplex") return Engine::simplex();
  if (name != "glpk") return {};
#if EXPLORE_PROGRAM_HAS_GLPK
  return glpk_engine();
#else
  detail::fail(
      "this program was built without GLPK. Give --engine simplex, or install GLPK and build it again.");
#endif
}

}  // namespace explore::cli
