"""A method's life in one workspace: draft, approved, retired."""

from typing import ClassVar, Literal

from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.lab.user import Signature

MethodState = Literal["draft", "approved", "retired"]
DONORS_FOR_APPROVAL = 100


class Approval(Record, frozen=True):
    version: int  # counts the approved methods of one name
    signature: Signature  # its comment is the recorded reason, where one was needed
    report_id: str  # the validation report, frozen with the method
    report_pdf: str  # hashes of stored files
    report_xlsx: str = ""


class MethodEntry(Record, frozen=True):
    """The workspace's word on a method. Nothing in a method file can make one."""

    KIND: ClassVar[str] = "method entry"

    id: str  # the method's hash, so that any change is another method
    name: str
    added: str
    imported_from: str = ""  # the file's name; empty when validated in this workspace
    approval: Approval | None = None
    retirement: Signature | None = None

    @property
    def state(self) -> MethodState:
        if self.retirement:
            return "retired"
        return "approved" if self.approval else "draft"

    @property
    def label(self) -> str:
        if self.approval:
            return f"{self.name}, version {self.approval.version}"
        return f"{self.name}, draft {self.id[:8]}"
