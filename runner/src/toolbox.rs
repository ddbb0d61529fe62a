//! Where guests' tool calls end up. The runner only carries them.

use human42_wit::tools::{Refusal, Request, ToolCall};

/// Judges and answers the tool calls of one job. It runs in the caller's process, never in a worker.
pub trait Toolbox: Send + Sync {
    /// Answers a request from the task at index `task`, which has already made the calls in `earlier`.
    ///
    /// A task may be started again, so an answer must depend on nothing else that the job has done, and
    /// must change nothing. The calls that count come back in the task's [`Report`](crate::Report).
    fn answer(&self, task: usize, earlier: &[ToolCall], request: Request) -> ToolCall;
}

/// Grants nothing.
pub(crate) struct NoTools;

impl Toolbox for NoTools {
    fn answer(&self, _: usize, _: &[ToolCall], request: Request) -> ToolCall {
        ToolCall::refused(request, Refusal::NotDeclared)
    }
}
