// explore._core. It is one source, so that the library's headers are parsed once. _core.pyi describes it.

#include "studies.hpp"
#include "texts.hpp"

namespace explore::python {
namespace {

void raise_as_python_error(const std::exception_ptr& thrown, void* error_class) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    PyErr_SetObject(static_cast<PyObject*>(error_class), text_object(error.what()).ptr());
  }
}

}  // namespace
}  // namespace explore::python

NB_MODULE(_core, module) {
  using namespace explore::python;
  // What a notebook's history or a traceback holds at exit is no leak of ours.
  nb::set_leak_warnings(false);
  nb::object error_class = nb::module_::import_("explore._errors").attr("Error");
  nb::register_exception_translator(raise_as_python_error, error_class.release().ptr());
  module.attr("version") = EXPLORE_PACKAGE_VERSION;
  bind_models(module);
  bind_findings(module);
  bind_audits(module);
  bind_live_pages(module);
  bind_studies(module);
  bind_texts(module);
}
