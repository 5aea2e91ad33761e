// Process scheduling from an operating systems lab, in old C habits.
// stdin: 3 2
// stdin: 0 5
// stdin: 1 3
// stdin: 2 6
// stdin: y
#include<stdio.h>
#include<stdlib.h>
#define MAX 10
#define TRUE 1
struct process{int id,at,bt,rt,ct;}p[MAX],temp;
struct node{struct process*p;struct node*next;}*front=NULL,*rear=NULL;
void enqueue(struct process*);struct process*dequeue();
int n,q,time_;
int main(){
int i,j,done=0;float wt=0,tat=0;char ch,gantt[100]="",s[10];
printf("Enter n and quantum:\t");scanf("%d%d",&n,&q);
for(i=0;i<n;i++){scanf("%d %d",&p[i].at,&p[i].bt);p[i].id=i+1,p[i].rt=p[i].bt;}
fflush(stdin);
for(i=0;i<n-1;i++)for(j=0;j<n-i-1;j++)if(p[j].at>p[j+1].at){temp=p[j];p[j]=p[j+1];p[j+1]=temp;}
enqueue(p);j=1;
while(TRUE){
struct process*c=dequeue();int run=c->rt<q?c->rt:q;
time_+=run;c->rt-=run;sprintf(s,"|P%d %d",c->id,time_);strcat(gantt,s);
while(j<n&&p[j].at<=time_)enqueue(&p[j++]);
if(c->rt)enqueue(c);else{c->ct=time_;if(++done==n)break;}
}
printf("\nPID\tAT\tBT\tCT\n");
for(i=0;i<n;i++){printf("P%d\t%d\t%d\t%d\n",p[i].id,p[i].at,p[i].bt,p[i].ct);tat+=p[i].ct-p[i].at;wt+=p[i].ct-p[i].at-p[i].bt;}
printf("%s|\nAvg WT=%f\tAvg TAT=%.2f\nAgain? ",gantt,wt/n,tat/n);
scanf("%c",&ch);printf("%d ",ch);scanf(" %c",&ch);printf("%c\n",toupper(ch));
}
void enqueue(struct process*x){struct node*t=(struct node*)malloc(sizeof(struct node));t->p=x;t->next=0;if(!front)front=rear=t;else rear=rear->next=t;}
struct process*dequeue(){struct node*t=front;struct process*x=t->p;front=front->next;free(t);return x;}
