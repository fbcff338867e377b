#include "support/engines.hpp"

namespace explore::detail {
template std::shared_ptr<const ModelGeometry<double>> make_geometry(const Network<double>&,
                                                                    Rescoring<double>);
template std::shared_ptr<const ModelGeometry<double>> make_geometry(const TreeEnsemble<double>&,
                                                                    Rescoring<double>);
}  // namespace explore::detail
