#pragma once

// Generated from report/ by `npm run embed`. Do not edit.

#include <string_view>

namespace explore::detail {

// clang-format off
inline constexpr std::string_view page_before_data = R"page(<!doctype html> <html lang="en">
<head> <meta charset="utf-8" /> <meta name="viewport" content="width=device-width, initial-scale=1" /> <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:" /> <title>EXPLORE</title> <link rel="icon" href="data:," /> 
<style>
:root{--ink: #1b2430;--soft: #55606e;--line: #dde2e8;--accent: #1d5fb0;--chosen: #e6effa;color-scheme:light}*{box-sizing:border-box}[hidden]{display:none!important}
:focus-visible{outline:2px solid var(--accent);outline-offset:1px}body{margin:0 auto;max-width:1560px;padding:0 16px 24px;background:#f3f5f8;color:var(--ink);font:14px/1.4
Helvetica,Arial,Liberation Sans,sans-serif;overflow-wrap:anywhere}header{display:flex;flex-wrap:wrap;align-items:baseline;gap:2px 14px;padding:16px 2px 12px}.brand{
color:var(--accent);font-size:13px;font-weight:700;letter-spacing:.14em}h1{margin:0;font-size:20px}h2{margin:0;font-size:16px}p{margin:4px 0 0;color:var(--soft);
font-size:12.5px}ul{margin:6px 0 0;padding-left:18px}button,select{color:inherit;font:inherit;cursor:pointer}main{display:grid;grid-template-columns:minmax(0,1fr);
gap:12px}section{padding:14px 16px;border:1px solid var(--line);border-radius:8px;background:#fff}@media(min-width:900px){main{grid-template-columns:minmax(0,1fr)
340px}#choice,#numbers,#left-out{grid-column:1 / -1}}@media(min-width:1340px){main{grid-template-columns:384px minmax(0,1fr) 340px}#choice{grid-column:1}}@media not (min-width:500px){
body{padding:0 6px 12px}section{padding:12px 10px}}table{width:100%;border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums}th,td{text-align:right;font-weight:400}th:first-child{text-align:left}
section :is(th,td){padding:5px 10px;border-bottom:1px solid var(--line);white-space:nowrap}thead th{position:sticky;top:0;background:#fff;font-weight:700}#choice{
display:flex;flex-direction:column}#list{position:relative;max-height:230px;margin:8px -8px 0;overflow:auto}#observations{font-size:12.5px}#observations :is(th,
td){padding:5px 4px}#observations :is(th,td):nth-child(2){text-align:left}#observations button{padding:0;border:0;background:none}#observations tbody th{padding-left:8px}
#observations tbody tr{cursor:pointer}#observations tbody tr:hover{background:#f3f5f8}#observations tbody tr[aria-current]{background:var(--chosen);box-shadow:inset
3px 0 var(--accent)}#observations .class span{max-width:104px;font-size:12px}[aria-sort]{color:var(--accent)}[aria-sort=ascending] button:after{content:"\2191"}
[aria-sort=descending] button:after{content:"\2193"}.wrong{margin-left:3px;font-weight:700}.differs{color:#8f3300}.class{display:inline-flex;align-items:center;
gap:5px;max-width:100%;vertical-align:middle}.class span{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}.wide{margin:8px 0;overflow-x:auto}#verdict{color:var(--ink);
font-size:14px}#methods tbody th{max-width:280px;overflow:hidden;text-overflow:ellipsis}#methods tfoot td{min-width:96px;border:0;color:var(--soft);font-size:12px;
vertical-align:top;white-space:pre}mark{padding:2px 5px;border-radius:4px;background:var(--chosen);color:inherit;font-weight:700}td mark{margin-right:-5px}mark.differs{
background:#ffe7cf}@media(min-width:1340px){#list{flex:1 1 0;min-height:230px;max-height:none}}#controls{display:flex;flex-wrap:wrap;gap:6px 8px;margin:10px 0 8px;font-size:13px}#controls :is(button,select){height:30px;padding:0 10px;border:1px solid #bfc7d1;
border-radius:6px;background:#fff;white-space:nowrap}#controls button:hover{background:#f3f5f8}#controls button[aria-pressed=true]{border-color:var(--accent);background:var(--accent);
color:#fff}#pair{flex:1 1 260px;min-width:0;text-overflow:ellipsis}.group{display:flex;gap:3px}#panels{max-width:max(560px,100vh - 240px);margin:0 auto}#panels.compared{
display:grid;grid-template-columns:repeat(auto-fill,minmax(250px,1fr));gap:8px 4px;max-width:none}figure{min-width:0;margin:0}figcaption{padding-left:30px;font-size:13px;
font-weight:700;text-align:center}svg{stroke-linecap:round;stroke-linejoin:round}.plot{overflow:hidden;cursor:crosshair;touch-action:pan-y pinch-zoom;-webkit-user-select:none;
user-select:none}.plot.on-row{cursor:pointer}.plot>svg{display:block;pointer-events:none}.axes :is(rect,path){fill:none;stroke:var(--soft)}.axes text{fill:var(--ink);
font-size:12px;text-anchor:middle}.axes .tick.y{text-anchor:end}.axes .name{font-size:13px}.label{font-size:11.5px;text-anchor:middle}.label rect{fill:#fff;opacity:.88}
.label.area{font-weight:700}.other circle{fill:#fff;fill-opacity:.7;stroke:var(--soft)}.plot:focus-visible .crosshair{stroke:var(--accent);stroke-width:2}#readout{
position:fixed;z-index:1;width:max-content;max-width:min(380px,100vw - 8px);padding:8px 10px;border:1px solid var(--line);border-radius:6px;background:#fff;box-shadow:0
4px 16px #1b243030;font-size:12.5px;pointer-events:none}#readout table{font-size:12px}#readout td{padding-left:12px}#readout .winner>*{font-weight:700}#readout var{
color:var(--soft)}#classes{display:flex;flex-wrap:wrap;gap:4px 12px;padding-bottom:10px;border-bottom:1px solid var(--line);font-size:12.5px}#keys{padding:0;columns:270px;
list-style:none}#keys li{break-inside:avoid}#keys li>*{display:grid;grid-template-columns:14px 30px minmax(0,1fr);gap:7px;padding:4px 0;color:var(--soft);font-size:12px;
line-height:1.3}#keys label{cursor:pointer}#keys input{margin:3px 0 0;accent-color:var(--accent)}#keys strong{display:block;color:var(--ink);font-size:12.5px}.swatch{
flex:none}
</style> </head>
<body> <header> <span class="brand">EXPLORE</span> <h1 id="title"></h1> <p id="note"></p> </header> <noscript>This report needs JavaScript to draw its pictures.</noscript> <main>
<section id="choice" aria-labelledby="choice-title"> <h2 id="choice-title">Observations</h2> <p> The most fragile lie at the least <em>distance</em> from a boundary. <em>Stays</em> is the share of the neighbourhood that keeps the class. × marks a wrong prediction. </p> <div id="list"><table id="observations"></table></div> </section>
<section id="picture" aria-labelledby="headline"> <h2 id="headline" aria-live="polite"></h2> <p id="held"></p> <div id="controls"> <select id="pair" aria-label="The pair of features"></select> <span class="group"> <button id="zoom-in" aria-label="Zoom in">+</button> <button id="zoom-out" aria-label="Zoom out">−</button> <button id="close-up">Close-up</button> <button id="fit">Fit</button> <button id="whole">Whole range</button> </span> <button id="compare">Side by side</button> </div> <div id="panels"></div> <p id="hint"> Point to read the class and its formula. Drag or use the arrow keys to pan; scroll or press + and − to zoom. </p> </section>
<section id="legend" aria-label="Legend"> <div id="classes"></div> <ul id="keys"></ul> </section>
<section id="numbers" aria-labelledby="numbers-title"> <h2 id="numbers-title">The methods, feature by feature</h2> <p id="verdict"></p> <div class="wide" tabindex="0" role="group" aria-labelledby="numbers-title"> <table id="methods"></table> </div> <p> Each method's leading feature is <mark>marked</mark>, and <mark class="differs">≠ flagged</mark> where it differs from the first method's. Changes are in the features' own units. </p> </section>
<section id="left-out"> <h2>What this report leaves out</h2> <ul id="omissions"></ul> </section> </main> <div id="readout" role="status" hidden></div>
<script id="report" type="application/json">)page";

inline constexpr std::string_view page_after_data = R"page(</script>
<script type="module">
var h=JSON.parse(document.getElementById("report")?.textContent??""),J=new WeakMap;function E(o){let t=J.get(o);if(t)return t;let e=o.regions,s=0,n=a=>{let d=0;
for(let u=0;u<a;++u)d=d*64+e.charCodeAt(s++)-63+(e[s-1]===">"?30:0);return d},r=new DataView(new ArrayBuffer(4)),i=()=>(r.setUint32(0,n(4)*256),r.getFloat32(0)),
c=[];for(;s<e.length;){let a=h.classes.map(()=>[i(),i(),i()]),d=[];for(;e[s]!==" ";)d.push(n(3)/(64**3-1));++s,c.push({outline:d,scores:a})}return J.set(o,c),c}
function F(o,[t,e]){let s=!1;for(let n of o)for(let r=0,i=n.length-2;r<n.length;i=r,r+=2){let c=(e-n[r+1])/(n[i+1]-n[r+1]);n[r+1]>e!=n[i+1]>e&&t<n[r]+c*(n[i]-n[r])&&
(s=!s)}return s}function $({window:[o,t]},e,s){return o[e]+s*(t[e]-o[e])}function O({pair:o,window:[t,e]},s){let[n,r]=o.map((i,c)=>((s.x[i]??NaN)-t[c])/(e[c]-t[c]));
return Number.isNaN(n+r)?null:[n,r]}function A(o,t){return String(Number(o.toPrecision(Math.min(Math.max(t,1),17)))).replace(/^-/,"\u2212")}function Z(o,t,e){for(let[s,n]of Object.entries(t))n!==!1&&o.setAttribute(s,String(n));for(let s of e)o.append(s);return o}function l(o,t={},e=[]){return Z(document.
createElement(o),t,e)}function w(o,t={},e=[]){return Z(document.createElementNS("http://www.w3.org/2000/svg",o),t,e)}function p(o){return document.getElementById(
o)}function b(o,t={}){let{path:e,attributes:s}=h.glyphs[o];return w("path",{...s,d:e,...t})}function W(o,t){let e={class:"swatch",width:t,height:20,viewBox:`${-t/
2} -10 ${t} 20`};return w("svg",{...e,"aria-hidden":!0},o.map(s=>b(s)))}function L(o){let{name:t,area:e,dot:s}=h.classes[o];return l("span",{class:"class",title:t},
[W([e,s],20),l("span",{},[t])])}var P=class{constructor(t,e,s){this.picture=t,this.view=e,this.width=s,this.rows=this.ticks(1,Math.min(9,s/55)),this.left=30+7*Math.max(2,...this.rows.map(({text:n})=>n.
length)),this.top=6,this.side=s-this.left-12,this.height=this.top+this.side+44}pixel([t,e]){let[s,n,r]=this.view;return[(t-s)/r*this.side,(1-(e-n)/r)*this.side]}place([
t,e]){let[s,n,r]=this.view;return[s+(t-this.left)/this.side*r,n+(1-(e-this.top)/this.side)*r]}holds(t){return this.pixel(t).every(e=>e>=0&&e<=this.side)}ticks(t,e){
let[s,n]=[0,this.view[2]].map(a=>$(this.picture,t,this.view[t]+a)),r=10**Math.floor(Math.log10((n-s)/e)),i=r*([1,2,5].find(a=>a*r*e>=n-s)??10),c=Math.floor(Math.
log10(Math.max(Math.abs(s),Math.abs(n))/r))+2;return Array.from({length:e+1},(a,d)=>(Math.ceil(s/i)+d)*i).filter(a=>a<=n).map(a=>({share:(a-s)/(n-s),text:A(a,c)}))}path(t,e){
let s="";for(let n of t){for(let r=0;r<n.length;r+=2){let[i,c]=this.pixel([n[r],n[r+1]]);s+=`${r===0?"M":" "}${i.toFixed(2)} ${c.toFixed(2)}`}e&&(s+="Z")}return s}moveTo(t){
return`translate(${this.pixel(t).map(e=>e.toFixed(2))})`}mark([t,e,...s]){let{path:n,attributes:r}=h.glyphs[e];return n?b(e,{transform:this.moveTo(s[0]),"data-l\
ayer":t}):b(e,{d:this.path(s,r.fill!=="none"),"data-layer":t})}dot(t,e,s=[]){let n=O(this.picture,t);if(!n||!this.holds(n))return[];let r=[...s,b(h.classes[t.shown].
dot)];return t.shown!==t.predicted&&r.push(b(h.styles.wrong)),[w("g",{...e,transform:this.moveTo(n)},r)]}labels(t){let e=[],s=this.side/this.view[2]<400/this.picture.
view[2];return t.flatMap(({layer:n,lines:r,colour:i,size:[c,a],places:d,area:u})=>{let g=([x,v])=>Math.min(x,v,this.side-x-c,this.side-v-a)>=0&&e.every(([N,I,j,
B])=>x>=N+j||N>=x+c||v>=I+B||I>=v+a),m=d.map(([x,v,N,I,j])=>{let[B,rt]=this.pixel([x,v]);return[B+N*(c/2+j)-c/2,rt-I*(a/2+j)-a/2]}).find(g);if(!m||s)return[];e.
push([...m,c,a]);let y=r.map((x,v)=>w("text",{x:c/2,y:13+14*v,fill:i},[x])),nt={class:u?"label area":"label","data-layer":n},ot=u?[]:[w("rect",{width:c,height:a,
rx:3})];return[w("g",{...nt,transform:`translate(${m})`},[...ot,...y])]})}axes(){let{side:t}=this,e=Math.max(...this.ticks(0,9).map(({text:n})=>n.length)),s=n=>{
let r=[...h.features[this.picture.pair[n]]],i=Math.floor(t/7.2);return r.length>i?`${r.slice(0,i-1).join("")}\u2026`:r.join("")};return w("g",{class:"axes"},[w(
"rect",{width:t,height:t}),...this.ticks(0,Math.max(2,Math.min(9,t/(7*e+24)))).flatMap(({share:n,text:r})=>[w("path",{d:`M${n*t} ${t}v5`}),w("text",{class:"tick\
 x",x:n*t,y:t+18},[r])]),...this.rows.flatMap(({share:n,text:r})=>[w("path",{d:`M0 ${(1-n)*t}h-5`}),w("text",{class:"tick y",x:-8,y:(1-n)*t+4},[r])]),w("text",{
class:"name x",x:t/2,y:t+38},[s(0)]),w("text",{class:"name y",x:-t/2,y:13-this.left,transform:"rotate(-90)"},[s(1)])])}draw(t,e){let{picture:s,side:n}=this,r=m=>m.
filter(([y])=>e(y)).map(y=>this.mark(y)),i=s.areas.map((m,y)=>b(h.classes[y].area,{d:this.path(m,!0),"data-layer":"classes"})),c=e("regions")?E(s).map(({outline:m})=>m):
null,a=c&&b(h.styles.region,{d:this.path(c,!0),"data-layer":"regions"}),d=(e("data")?h.data:[]).flatMap((m,y)=>this.dot(m,{"data-layer":"data",opacity:h.opacities[Number(
s.nearness[y])]})),u=(e("others")?h.rows:[]).flatMap((m,y)=>m===t?[]:this.dot(m,{class:"other","data-row":y},[w("circle",{r:7.5})])),g=w("svg",{width:n,height:n},
[...i,...a?[a]:[],...r(s.ground),...d,...u,...r(s.marks),...this.labels(s.labels.filter(({layer:m})=>e(m))),w("path",{class:"crosshair",d:`M${n/2-9} ${n/2}h18m-\
9-9v18`})]);return w("svg",{width:this.width,height:this.height,"aria-hidden":!0},[w("g",{transform:`translate(${this.left} ${this.top})`},[g,this.axes()])])}};function it(o){return o.map((s,n)=>({value:s,unit:[" x"," y",""][n]})).filter(({value:s})=>s!==0).map(({value:s,unit:n})=>`${s<0?"\u2212":"+"} ${A(Math.abs(s),4)}${n}`).
join(" ").replace(/^\+ /,"").replace(/^− /,"\u2212")||"0"}function q(o,t,e){let s=o.pair.map((a,d)=>{let u=$(o,d,t[d]),g=($(o,d,e)-$(o,d,0))/500,m=Math.ceil(Math.
log10(Math.abs(u)/g+1))+1;return l("div",{},[l("var",{},["xy"[d]]),` ${h.features[a]} = ${A(u,m)}`])}),n=o.areas.findIndex(a=>F(a,t));if(n<0)return[l("strong",{},
["Outside the computed slice"]),...s];let r=l("strong",{},["Predicted ",L(n)]),i=E(o).find(({outline:a})=>F([a],t));if(!i)return[r,...s,l("p",{},["This region's\
 formula is left out to save space."])];let c=i.scores.map((a,d)=>l("tr",{class:d===n&&"winner"},[l("th",{},[h.classes[d].name]),l("td",{},[it(a)])]));return[r,
...s,l("p",{},["Scores in this linear region:"]),l("table",{},c)]}var at=.004,_=[-.025,-.025,1.05];function M([o,t,e]){let s=Math.min(Math.max(e,at),_[2]),n=r=>Math.min(Math.max(r,-s/2),1-s/2);return[n(o),n(t),s]}function k([o,
t,e],s,n=[o+e/2,t+e/2]){let r=M([o,t,e/s])[2]/e;return M([n[0]+(o-n[0])*r,n[1]+(t-n[1])*r,e*r])}function R(){let o=new URLSearchParams(location.hash.slice(1)),t=c=>o.
get(c)?.split(",").map(Number)??[],e=h.rows.map(({distance:c})=>c??1/0),s=h.rows.findIndex(({name:c})=>c===o.get("select")),[n,r,i]=t("view");return{row:s>=0?s:
e.indexOf(Math.min(...e)),pair:t("pair"),hidden:new Set((o.get("hide")??"regions").split(",").filter(Boolean)),compare:o.has("compare"),sort:o.get("sort")??"dis\
tance",view:Number.isFinite(n+r+i)?M([n,r,i]):null}}function U({row:o,pair:t,hidden:e,compare:s,sort:n,view:r}){let i=new URLSearchParams({select:h.rows[o].name});
return t.length>0&&i.set("pair",t.join()),[...e].join()!=="regions"&&i.set("hide",[...e].join()),s&&i.set("compare","1"),n!=="distance"&&i.set("sort",n),r&&i.set(
"view",r.map(c=>c.toFixed(6)).join()),`#${i.toString().replaceAll("%2C",",")}`}var C=class{constructor(t,e,s){this.shows=e,this.actions=s,this.plot=void 0,this.drag=null;let n=`${t||"The slice"}. Arrow keys pan, plus and minus zoom, and 0 \
resets.`;this.surface=l("div",{class:"plot",tabindex:0,role:"application","aria-label":n}),this.element=l("figure",{},[...t?[l("figcaption",{},[t])]:[],this.surface]),
this.surface.addEventListener("pointerdown",r=>this.press(r)),this.surface.addEventListener("pointermove",r=>this.move(r)),this.surface.addEventListener("pointe\
rup",r=>this.release(r)),this.surface.addEventListener("pointercancel",()=>this.drag=null),this.surface.addEventListener("wheel",r=>this.roll(r),{passive:!1}),this.
surface.addEventListener("keydown",r=>this.type(r)),this.surface.addEventListener("blur",()=>this.read(null)),this.surface.addEventListener("pointerleave",r=>r.
pointerType==="touch"||this.read(null))}draw(t,e,s){this.row=t,this.plot=new P(e,s,this.surface.clientWidth),this.surface.replaceChildren(this.plot.draw(t,this.
shows))}pixelOf(t){let{left:e,top:s}=this.surface.getBoundingClientRect();return[t.clientX-e,t.clientY-s]}rowAt(t){let{plot:e}=this;if(!e||!this.shows("others"))
return-1;let s=h.rows.map(r=>{let i=r===this.row?null:O(e.picture,r),[c,a]=i&&e.holds(i)?e.pixel(i):[1/0,0];return Math.hypot(c+e.left-t[0],a+e.top-t[1])}),n=Math.
min(...s);return n<10?s.indexOf(n):-1}read(t){let{plot:e}=this,s=p("readout");if(s.hidden=!e||!t||!e.holds(e.place(t)),!e||!t||s.hidden)return;let n=h.rows[this.
rowAt(t)];this.surface.classList.toggle("on-row",!!n);let r=n?[l("strong",{},[n.headline]),l("p",{},["Click to select it."])]:q(e.picture,e.place(t),e.view[2]);
s.replaceChildren(...r);let{left:i,top:c}=this.surface.getBoundingClientRect(),a=(d,u,g)=>`${Math.max(4,d+u+20>g?d-u-16:d+16)}px`;s.style.left=a(i+t[0],s.offsetWidth,
document.documentElement.clientWidth),s.style.top=a(c+t[1],s.offsetHeight,innerHeight)}press(t){!this.plot||t.button!==0||(this.drag={start:this.pixelOf(t),view:this.
plot.view,moved:!1},this.surface.setPointerCapture(t.pointerId))}move(t){let{drag:e,plot:s}=this,n=this.pixelOf(t);if(!e||!s)return this.read(n);let[r,i]=n.map(
(u,g)=>u-e.start[g]);if(e.moved||=Math.hypot(r,i)>4,!e.moved)return;let[c,a,d]=e.view;this.read(null),this.actions.look(M([c-r*d/s.side,a+i*d/s.side,d]))}release(t){
let e=this.drag?.moved===!1;if(this.drag=null,!e)return;let s=this.rowAt(this.pixelOf(t));s>=0&&this.actions.select(s),this.read(s>=0?null:this.pixelOf(t))}roll(t){
let e=this.plot?.place(this.pixelOf(t));if(!e||!this.plot?.holds(e))return;t.preventDefault();let s=t.deltaMode===WheelEvent.DOM_DELTA_PIXEL?t.deltaY:40*t.deltaY;
this.actions.look(k(this.plot.view,Math.exp(-s/400),e)),this.read(this.pixelOf(t))}type(t){if(!this.plot||t.ctrlKey||t.metaKey||t.altKey)return;let{view:e}=this.
plot,[s,n,r]=e,i=r/(t.shiftKey?100:10),c={ArrowLeft:[s-i,n,r],ArrowRight:[s+i,n,r],ArrowDown:[s,n-i,r],ArrowUp:[s,n+i,r],"+":k(e,1.5),"=":k(e,1.5),"-":k(e,1/1.5),
0:null};t.key==="Escape"&&this.read(null);let a=c[t.key];a!==void 0&&(t.preventDefault(),this.actions.look(a&&M(a)),this.read([this.plot.left+this.plot.side/2,this.
plot.top+this.plot.side/2]))}};function z(o){return[...new Set(o.columns.flatMap(({leading:t})=>t??[]))]}var V=[{id:"name",title:"Name",hint:"In the order given",key:(o,t)=>t},{id:"class",title:"\
Predicted",hint:"The model's class; \xD7 if wrong",key:o=>o.predicted},{id:"distance",title:"Distance",hint:"To the nearest boundary",key:o=>o.distance},{id:"st\
ays",title:"Stays",hint:"The class's share of the neighbourhood",key:o=>o.stays},{id:"agree",title:"Agree",hint:"The methods lead with one feature",key:o=>-z(o).
length}];function G(o,t){let e=t.startsWith("-"),s=V.find(({id:i})=>i===t.replace("-",""))??V[0],n=V.map(({id:i,title:c,hint:a})=>l("th",{scope:"col","aria-sort":i===
s.id&&(e?"descending":"ascending")},[l("button",{id:`sort-${i}`,"data-sort":i===t?`-${i}`:i,title:a},[c])])),r=h.rows.map((i,c)=>({row:i,index:c,key:s.key(i,c)??
Number.MAX_VALUE})).sort((i,c)=>e?c.key-i.key:i.key-c.key).map(({row:i,index:c})=>{let a=i.shown!==i.predicted,d=`Wrong: its true class is ${h.classes[i.shown].
name}`,u=a?[l("span",{class:"wrong",role:"img",title:d},["\xD7"])]:[],g=c===o;return l("tr",{"data-row":c,"aria-current":g},[l("th",{scope:"row"},[l("button",{id:`\
row-${c}`,tabindex:g?0:-1},[i.name])]),l("td",{},[L(i.predicted),...u]),l("td",{},[i.distanceText]),l("td",{},[i.staysText]),z(i).length>1?l("td",{class:"differ\
s"},["no"]):l("td",{},["yes"])])});p("observations").replaceChildren(l("thead",{},[l("tr",{},n)]),l("tbody",{},r))}function Q(o){let{columns:t}=o,[e,...s]=z(o),
n=a=>t.flatMap(({leading:d,title:u})=>d===a?u:[]).join(", ");p("verdict").textContent=e===void 0?"No method names a leading feature.":s.length===0?`The methods \
agree that ${h.features[e]} matters most.`:`The methods disagree on the leading feature: ${z(o).map(a=>`${h.features[a]} (${n(a)})`).join("; ")}.`;let r=["Featu\
re","Value",...t.map(({title:a})=>a)],i=h.features.map((a,d)=>l("tr",{},[l("th",{scope:"row"},[a]),l("td",{},[o.values[d]]),...t.map(({cells:u,leading:g})=>{if(g!==
d)return l("td",{},[u[d]]);let m=l("mark",{class:d!==e&&"differs"},[d===e?"":"\u2260 ",u[d]]);return l("td",{},[m])})])),c=t.map(({summary:a})=>l("td",{},[a]));
p("methods").replaceChildren(l("thead",{},[l("tr",{},r.map(a=>l("th",{scope:"col"},[a])))]),l("tbody",{},i),l("tfoot",{},[l("tr",{},[l("td",{colspan:2}),...c])]))}var tt=["nearest","featurewise","neighbourhood","counterfactual","anchor","shap","lime"],f=R(),T=[],et=0;function X(){let{pictures:o}=h.rows[f.row];return o.find(
({pair:t})=>t.join()===f.pair.join())??o[0]}function H(){let o=X();if(o)for(let t of T)t.draw(h.rows[f.row],o,f.view??o.view)}function K(o){f.view=o,H(),clearTimeout(
et),et=window.setTimeout(()=>history.replaceState(null,"",U(f)),150)}function S(o){f={...f,...o},history["row"in o?"pushState":"replaceState"](null,"",U(f)),Y()}
function D(o){o!==f.row&&S({row:o,view:null})}function ct(o){let t=E(o).length,e=o.keys.map(s=>{let{layer:n,title:r,text:i,swatch:c}=h.keys[s];if(n==="others"&&
h.rows.length<2)return"";let a=n==="regions"&&t<o.regionCount,d=l("span",{},[l("strong",{},[r]),a?`${i} Only the ${t} nearest are in this file.`:i]);if(n==="")return l(
"li",{},[l("div",{},[l("span"),W(c,30),d])]);let u=l("input",{type:"checkbox",id:`show-${n}`,checked:!f.hidden.has(n)});return u.addEventListener("change",()=>{
let g=new Set(f.hidden);g.delete(n)||g.add(n),S({hidden:g})}),l("li",{},[l("label",{},[u,W(c,30),d])])});p("keys").replaceChildren(...e)}function lt(o){let t=s=>!f.
hidden.has(s),e=o.keys.map(s=>h.keys[s]).filter(({layer:s})=>f.compare&&tt.includes(s)&&t(s));T=e.map(({layer:s,title:n})=>{let r=i=>tt.includes(i)?i===s:t(i);return new C(
n,r,{look:K,select:D})}),T.length===0&&(T=[new C("",t,{look:K,select:D})]),p("panels").className=e.length>1?"compared":"",p("panels").replaceChildren(...T.map(({
element:s})=>s)),H()}function ht(o){let t=h.rows[f.row].pictures.map(({pair:e})=>l("option",{value:e.join(),selected:e===o.pair},[e.map(s=>h.features[s]).join("\
 \xD7 ")]));p("pair").replaceChildren(...t),p("compare").setAttribute("aria-pressed",String(f.compare)),p("close-up").hidden=!o.closeUp}function Y(){let o=document.
activeElement?.id,t=h.rows[f.row],e=X();p("headline").textContent=t.headline,p("held").textContent=e?.held??"This report has no picture of it. The notes below s\
ay why.";for(let i of["controls","panels","hint","legend"])p(i).hidden=!e;G(f.row,f.sort),Q(t),e&&(ht(e),ct(e),lt(e)),o&&document.getElementById(o)?.focus({preventScroll:!0});
let s=p("list"),n=p(`row-${f.row}`).closest("tr"),r=n.offsetTop-2*n.offsetHeight;s.scrollTop=Math.min(r,Math.max(s.scrollTop,r+4*n.offsetHeight-s.clientHeight))}
function st(o,t){let e=O(o,h.rows[f.row]);return k(f.view??o.view,t,e&&T[0].plot?.holds(e)?e:void 0)}function dt(){let o={"zoom-in":e=>st(e,1.6),"zoom-out":e=>st(
e,.625),"close-up":({closeUp:e})=>e&&M(e),fit:()=>null,whole:()=>_};for(let[e,s]of Object.entries(o))p(e).addEventListener("click",()=>K(s(X())));p("compare").addEventListener(
"click",()=>S({compare:!f.compare}));let t=p("pair");t.addEventListener("change",()=>S({pair:t.value.split(",").map(Number),view:null})),p("observations").addEventListener(
"click",({target:e})=>{let s=e.closest("[data-sort], [data-row]"),{sort:n,row:r}=s instanceof HTMLElement?s.dataset:{};n&&S({sort:n}),r&&D(Number(r))}),p("obser\
vations").addEventListener("keydown",e=>{let s=e.target.closest("tbody tr"),n={ArrowDown:s?.nextElementSibling,ArrowUp:s?.previousElementSibling}[e.key];n instanceof
HTMLElement&&(e.preventDefault(),D(Number(n.dataset.row)),p(`row-${f.row}`).focus({preventScroll:!0}))}),addEventListener("resize",H),addEventListener("hashchan\
ge",()=>{f=R(),Y()})}document.title=h.title;p("title").textContent=h.title;p("note").textContent=h.note;p("classes").replaceChildren(...h.classes.map((o,t)=>L(t)));
p("omissions").replaceChildren(...h.omissions.map(o=>l("li",{},[o])));p("left-out").hidden=h.omissions.length===0;dt();Y();H();
</script> </body> </html>
)page";
// clang-format on

}  // namespace explore::detail
