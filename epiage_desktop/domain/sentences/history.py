"""History entries on the lab, its users, its methods and its cases."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {
    "workspace.created": "Created the workspace",
    "workspace.created-for-practice": "Created the practice workspace",
    "workspace.restored": "Restored from the backup {file}",
    "lab.details-saved": "Saved the lab's details",
    "lab.limits-saved": "Saved the lab's limits",
    "lab.donor-erased": "Erased a donor's identity",
    "user.added": "Added the user {user}",
    "user.passphrase-set": "Set a new passphrase for {user}",
    "user.roles-set": "Set the roles of {user}",
    "role.analyst": "analyst",
    "role.reviewer": "reviewer",
    "role.manager": "manager",
    "role.none": "no role",
    "method.draft-saved": "Saved the draft method {method}",
    "method.imported": "Imported the method {method} from {file}",
    "method.approved": "Approved {method}, version {version}",
    "method.retired": "Retired the method {method}",
    "case.opened": "Opened the case {reference}",
    "case.edited": "Edited the case {reference}",
    "case.amendment-begun": "Began to amend the case {reference}",
    "case.signed": "Signed the case {reference} as {role}",
    "case.issued": "Issued the report {report} of the case {reference}",
    "case.disclosed": "Disclosed the case {reference}",
    "case.bundle": "{file}, SHA-256 {sha256}",
}
