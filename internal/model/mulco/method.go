package mulco

// A Method is one of the paper's ways to join the two branches.
type Method string

// The methods. Those from VKD on first train a graph model, which then teaches
// a text model.
const (
	CoDistillation Method = "mulco"
	NoStopGradient Method = "mulco-no-stop"
	Undistilled    Method = "both" // the two branches side by side
	TextOnly       Method = "text"
	GraphOnly      Method = "graph"
	VKD            Method = "vkd"
	DML            Method = "dml"
	CRD            Method = "crd"
	Structural     Method = "structural"
	Hierarchical   Method = "hierarchical"
)

var methods = []Method{CoDistillation, NoStopGradient, Undistilled, TextOnly, GraphOnly, VKD, DML, CRD, Structural, Hierarchical}

// HasTeacher reports whether training takes two phases.
func (m Method) HasTeacher() bool {
	return m == VKD || m == DML || m == CRD || m == Structural || m == Hierarchical
}

// Distils reports whether one branch learns from the other.
func (m Method) Distils() bool { return m != Undistilled && m != TextOnly && m != GraphOnly }

// ReadsText reports whether the classifier has h_text.
func (m Method) ReadsText() bool { return m != GraphOnly }

// ReadsGraphs reports whether the classifier has h_graph.
func (m Method) ReadsGraphs() bool { return m != TextOnly && !m.HasTeacher() }
