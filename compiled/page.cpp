// By itself, so that a change of the page costs a second to compile.

#include "explore/view/page.ipp"
